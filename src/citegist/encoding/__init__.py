"""Turning text into vectors: the Encoder protocol, ONNX Runtime behind it, and the vector cache."""
