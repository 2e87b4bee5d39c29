"""Which words around a citation are about the cited work: Duma, Sutton and Klein's windows, and a trained model."""
