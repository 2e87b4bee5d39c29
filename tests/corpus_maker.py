"""A small made-up corpus in which each paper has a topic of its own, states it first, and cites earlier papers."""

import random

from support import write_jsonl

THINGS = ["trees", "roofs", "parks", "ponds", "walls", "streets", "fountains", "awnings", "lawns", "canals"]
EFFECTS = ["sleep", "humidity", "wind", "noise", "ozone", "glare"]
FILLER = ["sensor", "logger", "cable", "battery", "shelter", "ladder", "bracket", "clock", "card", "van", "pole", "box"]


def made_up_papers(count=60):
    draw = random.Random(0)
    topics = draw.sample([(thing, effect) for thing in THINGS for effect in EFFECTS], count)
    papers = []
    for number, (thing, effect) in enumerate(topics):
        claim = f"We show that {thing} change the {effect} of a city by a wide margin."
        cited = draw.sample(range(number), min(number, 5))
        citing = [
            f"Others found that {topics[other][0]} alter {topics[other][1]} in towns [{n}]."
            for n, other in enumerate(cited, 1)
        ]
        filler = [
            "The {} was fixed to a {} beside the {} and the {}.".format(*draw.sample(FILLER, 4)) for _ in range(8)
        ]
        papers.append(
            {
                "id": f"p{number}",
                "title": f"How {thing} change {effect}",
                "year": 1960 + number,
                "split": "train" if number < count - 12 else "val" if number < count - 6 else "test",
                "abstract": [claim.replace("We show", "This paper shows")],
                "sections": [
                    {"heading": "1 Introduction", "sentences": [*citing, claim]},
                    {"heading": "2 Methods", "sentences": list(dict.fromkeys(filler))},
                ],
                "references": [f"p{other}" for other in cited],
                "citations": [
                    {"section": 0, "sentence": n, "start": len(text) - 4, "end": len(text) - 1, "reference": n}
                    for n, text in enumerate(citing)
                ],
            }
        )
    return papers


def write_ssn(folder):
    """The same papers in the files and fields of the Semantic Scholar Network corpus."""
    papers = made_up_papers(24)
    folder.mkdir()
    whole = [
        {
            "paper_id": paper["id"],
            "title": paper["title"],
            "abstract": " ".join(paper["abstract"]),
            "text": [section["sentences"] for section in paper["sections"]],
            "section_names": [section["heading"] for section in paper["sections"]],
            "domain": ["Physics"],
        }
        for paper in papers
    ]
    write_jsonl(folder / "papers.SSN.jsonl", whole)
    for setting in ("inductive", "transductive"):
        (folder / setting).mkdir()
        for split in ("train", "val", "test"):
            rows = [
                {
                    "paper_id": paper["id"],
                    "abstract": paper["abstract"],
                    "introduction": " ".join(paper["sections"][0]["sentences"]),
                    "references": paper["references"],
                }
                for paper in papers
                if paper["split"] == split
            ]
            write_jsonl(folder / setting / f"{split}.jsonl", rows)
    return folder


def write_tiny_bert(folder):
    """As SciBERT is published: PyTorch weights and vocab.txt, with no tokenizer.json and no stated length limit."""
    import torch
    from transformers import BertConfig, BertModel

    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *THINGS, *EFFECTS, *FILLER, "we", "show", "the", "that"]
    torch.manual_seed(0)
    sizes = {"hidden_size": 24, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=40, **sizes)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    return folder
