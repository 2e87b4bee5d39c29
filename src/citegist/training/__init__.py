"""Making weights. Imported only by the train and eval commands, since it needs the `train` extra."""
