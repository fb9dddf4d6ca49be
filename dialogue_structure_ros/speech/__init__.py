"""From sound to utterances: decoding, voice detection, and Whisper on onnxruntime."""
