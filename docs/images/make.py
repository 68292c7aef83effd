"""Make the README's picture from a new game of `pbem demo --play`, with `python -m docs.images.make`."""

import io
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from pbem.games.registry import load_rules
from pbem.operate.demo.playing import scratch_game
from tests.support.pages import listening, wait_for_bots
from tests.support.servers import program

PHONE, DESKTOP, HEIGHT, GAP = 390, 1100, 780, 24
TURNS = 9


def photograph(page, url, width):
    page.set_viewport_size({"width": width, "height": HEIGHT})
    page.goto(url)
    return ImageOps.expand(Image.open(io.BytesIO(page.screenshot())), 1, "grey")


def main():
    with (
        scratch_game(load_rules("samurai")) as (app, start),
        listening(app) as origin,
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=program("chromium", "chromium")) as browser,
    ):
        url, page = start(origin), browser.new_page()
        for _ in range(TURNS):
            page.goto(f"{url}?ask=auto")
            prompt = page.locator("[name=prompt]").first.input_value()
            page.request.post(url, form={"do": "auto", "prompt": prompt}, fail_on_status_code=True)
            wait_for_bots(app)
        latest = len(app.config["DEMO_MAILS"]) - 1
        mail = photograph(page, f"{url.replace('/s/', '/mail/')}/{latest}", PHONE)
        app.config["DEMO_MAILS"] = None  # A real server's page has no list of mails.
        page.goto(url)
        tile = page.locator("a[href*='tap=']").first.get_attribute("href")
        board = photograph(page, url + tile, DESKTOP)
    both = Image.new("RGB", (mail.width + GAP + board.width, mail.height), "white")
    both.paste(mail)
    both.paste(board, (mail.width + GAP, 0))
    both.quantize(256, Image.Quantize.FASTOCTREE).save(Path(__file__).with_name("turn.png"), optimize=True)


if __name__ == "__main__":
    main()
