"""Score a line with the small transformer that `training/transformer.py` has fine-tuned to notice doubt.

Its libraries are imported when the first line is scored, since most ticks have none.
"""

import os
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pbem.parsing.normalize import plain

NETWORK = Path(__file__).with_suffix(".onnx")
VOCABULARY = NETWORK.with_suffix(".spm")

_MOST_PIECES = 510


@lru_cache(maxsize=2048)
def log_odds_of_doubt(line: str) -> float:
    tokenizer, network = _loaded()
    return float(network.run(None, {"pieces": [pieces_of(line, tokenizer)]})[0][0])


def pieces_of(line: str, tokenizer: Any) -> list[int]:
    """Return the numbers of the line's pieces of words, between the marks for its start and its end."""
    text = plain(line).encode(errors="replace")
    return [tokenizer.bos_id(), *tokenizer.encode(text)[:_MOST_PIECES], tokenizer.eos_id()]


@cache
def _loaded() -> tuple[Any, Any]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Otherwise the library reports its use to its makers.
    import onnxruntime
    import sentencepiece

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    network = onnxruntime.InferenceSession(NETWORK, options, providers=["CPUExecutionProvider"])
    return sentencepiece.SentencePieceProcessor(str(VOCABULARY)), network
