import pytest

from winegraph.train import inputs
from winegraph.train.choices import listed_choices


def choices_in(text, model, folder):
    (folder / "pairings").mkdir()
    (folder / "pairings/bistro.csv").write_text(text, encoding="utf-8")
    table = inputs.read_pairings(inputs.find(folder, required=())["pairings"])
    return list(listed_choices(table, model.food, model.wine))


def test_each_dish_of_a_row_is_a_choice_and_a_long_list_counts_for_less(model, tmp_path):
    choices = choices_in('Dish;Wine\n"lamb, duck or beef, pork";Barolo\noysters;Chablis\n', model, tmp_path)
    found = [(each.source, each.food.name, each.wine.grape, each.weight) for each in choices]
    meats = [("bistro", meat, "Nebbiolo", 0.5) for meat in ("lamb", "duck", "beef", "pork")]
    assert found == [*meats, ("bistro", "oysters", "Chardonnay", 1)]


def test_a_reused_text_counts_for_less_and_is_held_out_whole(model, tmp_path):
    dishes = [f"lamb for {guests}" for guests in range(2, 40)]
    rows = "".join(f"{dish},{wine}\n" for dish in dishes for wine in ("Barolo", "Rioja"))
    choices = choices_in(f"dish,wine\n{rows}", model, tmp_path)
    held = [each.held_out for each in choices]
    assert held[::2] == held[1::2] and 0 < sum(held) < len(held) / 2
    assert [each.weight for each in choices] == pytest.approx([0.5**0.5] * len(choices))


def test_what_cannot_be_read_is_left_out_and_counted(model, tmp_path, caplog):
    rows = "en,lamb,Barolo\nen,qzxv,Barolo\nen,lamb,qzxv\nen,lamb,red wine\nsv,lamm,Barolo\n"
    with caplog.at_level("INFO", "winegraph"):
        assert len(choices_in(f"language,dish,wine\n{rows}", model, tmp_path)) == 1
    assert "bistro: left out 4 rows" in caplog.text
