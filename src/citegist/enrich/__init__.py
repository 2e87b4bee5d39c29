"""Filling gaps from OpenAlex. Nothing else in citegist sends anything about a library out."""
