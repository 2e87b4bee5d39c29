import re

from hypothesis import given
from hypothesis import strategies as st

from citegist.text.names import family_name, squash
from citegist.text.references import parse_reference

# How the names are written, what parts them, what comes before the last, and the entry.
STYLES = [
    ("{family}, {initial}.", ", ", ", & ", "{names} ({year}). {title}. Soil Science, 12(3), 45–67."),
    ("{family} {initial}", ", ", ", ", "4. {names}. {title}. Soil Sci. {year};12(3):45–67."),
    ("{initial}. {family}", ", ", " and ", "[4] {names}, “{title},” Soil Science, vol. 12, pp. 45–67, {year}."),
    ("{family}, {initial}.", ", ", " & ", "{names} {title}. Soil Sci. 12, 45–67 ({year})."),
    ("{family}, {initial}.", "; ", "; ", "(4) {names} {title}. Soil Sci. {year}, 12, 45–67."),
    ("{given} {family}", ", ", " and ", "{names}. {year}. {title}. Soil Science, 12(3):45–67."),
]
PEOPLE = st.tuples(
    st.sampled_from(["Ana", "Émile", "Wei"]), st.sampled_from(["Lee", "Müller", "van Dijk", "O'Neil", "Smith-Jones"])
)
TITLES = st.sampled_from(
    [
        "Heat and health in cities",
        "Roots: a review",
        "Growth of E. coli in wet soil",
        "Does rain help? Evidence from farms",
    ]
)


@given(st.sampled_from(STYLES), st.lists(PEOPLE, min_size=1, max_size=5), TITLES, st.integers(1900, 2030))
def test_fields_come_back_from_every_style(style, people, title, year):
    name, separator, last, entry = style
    names = [name.format(given=first, initial=first[0], family=family) for first, family in people]
    byline = last.join(filter(None, [separator.join(names[:-1]), names[-1]]))
    reference = parse_reference(entry.format(names=byline, year=year, title=title))
    assert [family_name(author) for author in reference.authors] == [family for _, family in people]
    assert (reference.title, reference.year, reference.volume, reference.pages) == (title, year, "12", "45-67")


@given(st.text("AaLe .,;:()[]“”&-?0129é", max_size=120))
def test_any_text_is_kept_as_printed(text):
    reference = parse_reference(text)
    assert reference.text == " ".join(text.split())
    assert reference.title is None or reference.title in reference.text


def test_a_style_without_titles_gives_none():
    reference = parse_reference("A. Lee and B. Kim, Phys. Rev. B 12, 345 (1999).")
    assert (reference.title, reference.venue, reference.year) == (None, "Phys. Rev. B", 1999)


def test_identifiers():
    assert parse_reference("Lee A (2019) Roots. Soil 1:2. https://doi.org/10.5555/AB.12.").doi == "10.5555/ab.12"
    assert parse_reference("Ana Lee. 2019. Roots. arXiv preprint arXiv:1901.00001v2.").arxiv == "1901.00001"


def test_an_organisation_is_an_author():
    reference = parse_reference("World Soil Council (2014). The state of soils. Rome.")
    assert (reference.title, reference.year) == ("The state of soils", 2014)


def test_a_marker_repeated_before_the_entry_is_passed_over():
    reference = parse_reference("[Lee et al., 2019a] Ana Lee, Bo Kim, and Wei Wu. Dry roots. In Proc. Soil, 2019.")
    assert (reference.authors[0], reference.title) == ("Lee, Ana", "Dry roots")


def test_a_numbered_part_stays_in_the_title():
    reference = parse_reference("Lee A. 2013 Water in soil. Part II: clay. Soil Sci. 70, 19–29.")
    assert reference.title == "Water in soil. Part II: clay"


def test_titles_of_real_references(shared_data):
    lines = (shared_data / "files/refstrings/tagged_references.txt").read_text("latin-1").splitlines()
    titled = [(line, title[1]) for line in lines if (title := re.search("<title>(.*?)</title>", line))]
    right = sum(squash(parse_reference(re.sub(r"</?\w+>", "", line)).title or "") == squash(t) for line, t in titled)
    assert right / len(titled) > 0.93
