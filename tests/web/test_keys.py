def test_a_bibliography_opened_beside_a_draft_gives_its_keys_at_once(site):
    text = r"\documentclass{article}\begin{document}Street trees cool the air.\bibliography{refs}\end{document}"
    draft = site.upload("drafts", "main.tex", text.encode()).json()
    place = draft | {"file": "main.tex", "cursor": text.index(" the air"), "top": 50}

    def key_of(id):
        suggestions = site.send_json("draft/suggest", place)["suggestions"]
        return next(suggestion["key"] for suggestion in suggestions if suggestion["id"] == id)

    assert key_of("okafor2018trees") == "okafor2018trees"
    other_work = b"@article{OKAFOR2018TREES, title={A grammar of Igbo}, author={Eze, Ada}, year=1990}"
    site.upload("drafts", "refs.bib", other_work, token=draft["token"])
    assert key_of("okafor2018trees") == "okafor2018trees-2"
