"""Finds an embedding model's files, and runs it."""

import os
from pathlib import Path

import numpy as np

MAX_TOKENS = 96
HUB_TIMEOUT_SECONDS = 5
MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"


class OnnxModel:
    def __init__(self, name: str, tag: bytes) -> None:
        # Both libraries report on their use unless told otherwise before they are imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        model_file, tokenizer_file = _locate(name, MODEL_FILES), _locate(name, (TOKENIZER_FILE,))

        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(tokenizer_file)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more threads spin, and gain little on one short text
        self._tag = tag
        self._tokenizer = tokenizer.compile()
        self._session = onnxruntime.InferenceSession(model_file, options, providers=["CPUExecutionProvider"])
        self._input_names = [node.name for node in self._session.get_inputs()]
        self.embed("")  # a model of the wrong kind fails here, not in the middle of a job

    def embed(self, text: str) -> bytes:
        # One text at a time: a quantised model's vector depends on the rest of its batch.
        ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        [tokens] = self._session.run(None, {name: inputs[name] for name in self._input_names})[0]
        vector = tokens.mean(axis=0)
        return self._tag + bytes(np.round(vector * 127 / np.abs(vector).max()).astype(np.int8))


def _locate(name: str, files: tuple[str, ...]) -> str:
    """The path of the first of these files that the model has. Only one that is not on this machine is fetched."""
    folder = Path(name).expanduser()
    if folder.is_dir() or folder.is_absolute():
        found = next((str(folder / file) for file in files if (folder / file).is_file()), None)
    else:
        found = _cached(name, files) or _downloaded(name, files)
    if not found:
        raise FileNotFoundError(f"it has no {' or '.join(files)}")
    return found


def _cached(name: str, files: tuple[str, ...]) -> str | None:
    from huggingface_hub import try_to_load_from_cache

    return next((path for file in files if isinstance(path := try_to_load_from_cache(name, file), str)), None)


def _downloaded(name: str, files: tuple[str, ...]) -> str | None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import EntryNotFoundError

    for file in files:
        try:
            # A download retries for minutes behind a firewall; this gives up at once.
            get_hf_file_metadata(hf_hub_url(name, file), token=False, timeout=HUB_TIMEOUT_SECONDS)
        except EntryNotFoundError:
            continue
        return hf_hub_download(name, file, token=False)
    return None
