"""Fine-tune a small pretrained transformer to tell doubt from chat, and write it into the package.

Install the `train` extra and run `python -m training.transformer`. It downloads the pretrained model, and
takes about half an hour on two cores.
"""

import random
import tempfile
from pathlib import Path

import sentencepiece
import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import quantize_dynamic
from sentencepiece.sentencepiece_model_pb2 import ModelProto
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from pbem.parsing.language_files import unaccented
from pbem.parsing.prose.classifier.transformer import NETWORK, VOCABULARY, pieces_of
from training.examples import DOUBTFUL, examples

PRETRAINED = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
EPOCHS, BATCH, LEARNING_RATE = 2, 32, 1e-4
# A request like these leaves the move beside it standing. The other requests teach nothing about doubt.
HARMLESS = ("chat", "vacation", "back", "rematch", "challenge", "standings", "stats", "games", "timezone")


class Network(torch.nn.Module):
    """The pretrained encoder, knowing only these pieces of words, with one output for doubt."""

    def __init__(self, pieces):
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            PRETRAINED,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
        rows = AutoTokenizer.from_pretrained(PRETRAINED).convert_tokens_to_ids(pieces)
        kept = self.encoder.get_input_embeddings().weight[rows].detach()
        self.encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(kept))
        self.output = torch.nn.Linear(self.encoder.config.hidden_size, 1)

    def forward(self, pieces):
        return self.output(self.encoder(pieces).last_hidden_state.mean(dim=1))[:, 0]


def write_vocabulary(lines):
    """Keep the pieces that the examples use, which is a tenth of all, and return them."""
    whole = hf_hub_download(PRETRAINED, "sentencepiece.bpe.model")
    tokenizer = sentencepiece.SentencePieceProcessor(whole)
    used = {piece for line in lines for piece in pieces_of(line, tokenizer)}
    model = ModelProto.FromString(Path(whole).read_bytes())
    kept = [each for at, each in enumerate(model.pieces) if at in used or _is_basic(each)]
    del model.pieces[:]
    model.pieces.extend(kept)
    model.ClearField("trainer_spec")
    VOCABULARY.write_bytes(model.SerializeToString())
    return [each.piece for each in kept]


def _is_basic(piece):
    return piece.type != piece.NORMAL or (len(piece.piece) == 1 and piece.piece.isascii())


def as_typed(line):
    """Return the line as somebody else might type it, so that stops, accents and slips decide nothing."""
    if random.random() < 0.5 and not line.endswith(".."):
        line = line[:-1] if line.endswith((".", "!")) else line + "." * line[-1].isalpha()
    if random.random() < 0.15:
        line = unaccented(line).replace("'", "")
    if random.random() < 0.05 and len(line) > 12:
        at = random.randrange(1, len(line) - 2)
        line = line[:at] + line[at + 1] + line[at] + line[at + 2 :]
    return line


def batches(rows):
    """Return one epoch's batches. The lines of a batch have the same length, so that none is padded."""
    tokenizer, by_length = sentencepiece.SentencePieceProcessor(str(VOCABULARY)), {}
    for line, is_doubt in random.sample(rows, len(rows)):
        pieces = pieces_of(as_typed(line), tokenizer)
        by_length.setdefault(len(pieces), []).append((pieces, float(is_doubt)))
    found = [alike[at : at + BATCH] for alike in by_length.values() for at in range(0, len(alike), BATCH)]
    return random.sample(found, len(found))


def fine_tune(network, rows):
    steps = [batch for _ in range(EPOCHS) for batch in batches(rows)]
    optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 20, len(steps))
    network.train()
    for done, batch in enumerate(steps):
        pieces, wanted = map(torch.tensor, zip(*batch, strict=True))
        loss = torch.nn.functional.binary_cross_entropy_with_logits(network(pieces), wanted, reduction="sum")
        optimizer.zero_grad()
        (loss / BATCH).backward()
        optimizer.step()
        schedule.step()
        print(f"\rStep {done + 1} of {len(steps)}", end="", flush=True)
    network.eval()


def write_network(network):
    """Write the network with a byte for each weight. The reduced range gives all processors the same sums."""
    with tempfile.TemporaryDirectory() as folder:
        exact, line = Path(folder) / "exact.onnx", torch.ones((1, 9), dtype=torch.int64)
        torch.onnx.export(
            network,
            (line,),
            exact,
            input_names=["pieces"],
            dynamic_axes={"pieces": {1: "length"}},
            dynamo=False,
        )
        quantize_dynamic(exact, NETWORK, per_channel=True, reduce_range=True)


def labelled_lines():
    return [(line, label in DOUBTFUL) for label, line in examples() if label in DOUBTFUL + HARMLESS]


if __name__ == "__main__":
    random.seed(0)
    torch.manual_seed(0)
    rows = labelled_lines()
    network = Network(write_vocabulary([line for line, _ in rows]))
    fine_tune(network, rows)
    write_network(network)
    print(f"\n{len(rows)} examples, {NETWORK.stat().st_size // 1000} kB")
