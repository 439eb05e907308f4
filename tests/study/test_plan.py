from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.config import Config
from pinchpoint.errors import InputError
from pinchpoint.options.monkey_mix import shares_from
from pinchpoint.study.plan import Adjustments, load_plan

SMALLEST = 'apps = ["a.apk"]\nstrategies = ["dfs", "monkey"]\nseeds = [1, 2]\nmax_steps = 50\n'


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def plan_of(folder, text, **adjustments):
    touch(folder, "a.apk")
    (folder / "plan.toml").write_bytes(text.encode())
    return load_plan(folder / "plan.toml", Adjustments(**adjustments))


def shipped(name, folder, **adjustments):
    touch(folder, "a.apk")
    plan = load_plan(Path(name), Adjustments(apps=[str(folder)], **adjustments))
    return plan, {each.name: each.config for each in plan.configurations}


@pytest.mark.parametrize("text", [SMALLEST, "\ufeff" + SMALLEST.replace("\n", "\r\n")])
def test_the_smallest_plan_is_every_strategy_on_every_seed(tmp_path, text):
    runs = plan_of(tmp_path, text).runs()
    assert [(run.app, run.config.strategy, run.config.seed) for run in runs] == [
        ("a", strategy, seed) for seed in (1, 2) for strategy in ("dfs", "monkey")
    ]
    assert {run.config.budget.max_steps for run in runs} == {50}


def test_apps_are_files_folders_globs_and_split_sets_each_once(tmp_path):
    touch(tmp_path, "f/b.apk", "f/notes.txt", "f/._b.apk", "f/set/base.apk", "f/set/split_x.apk")
    touch(tmp_path, "g/1/c.xapk", "g/2/c.apk", "odd [1].apk")
    plan = plan_of(tmp_path, 'apps = ["a.apk", "f", "g/**/c.*", "./a.apk", "odd [1].apk"]')
    assert [str(path.relative_to(tmp_path)) for path in plan.apps.values()] == [
        *("a.apk", "f/b.apk", "f/set", "g/1/c.xapk", "g/2/c.apk", "odd [1].apk")
    ]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("max_step = 5", "`max_step`"),
        ("seed = 5", "`seed`"),
        ("seeds = []", "`seeds`"),
        ('strategies = ["dfs", "bfs"]', "`strategies[1]`"),
        ('time = "soon"', "`time`"),
        ('screen = "big"', "`screen`"),
        ("font_scale = 9", "`font_scale`"),
        ('data = "nowhere"', "`data`"),
        ("attach = true", "`attach`"),
        ('baseline = "monkey"', "`baseline`"),
        ('strategy = "monkey"\navoid_views = ["delete"]', "`avoid_views`"),
        ('[[configuration]]\n[[configuration]]\nname = "b"\nhooks = 1', "`configuration[1].hooks`"),
        ("[[configuration]]\npct_touch = 90\npct_nav = 20", "`configuration[0]`"),
        ("[[configuration]]\n[[configuration]]", "`name`"),
        ('[[compare]]\nconfiguration = "dfs-rg"\nbaseline = "x"', "`compare[0].baseline`"),
    ],
)
def test_a_mistake_is_reported_with_its_key(tmp_path, text, key):
    with pytest.raises(InputError) as raised:
        plan_of(tmp_path, f'apps = ["a.apk"]\n{text}')
    assert key in str(raised.value)


@pytest.mark.parametrize("text", ["", 'apps = ["*.apks"]', 'apps = [""]', 'apps = "a.apk"'])
def test_a_plan_needs_apps(tmp_path, text):
    with pytest.raises(InputError, match="`apps`"):
        plan_of(tmp_path, text)


KEYS = [*Config().to_flat(), "seeds", "strategies", "compare", "name", "measures"]
VALUES = ["0", "-1", "1e400", "nan", "true", '""', '"dfs"', '"\\u0000"', "[]", "[1]", "{}", "[{}]"]
LINES = st.lists(st.tuples(st.sampled_from(KEYS), st.sampled_from(VALUES)), max_size=2)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(common=LINES, own=LINES)
def test_any_plan_is_taken_or_refused_in_words(tmp_path_factory, common, own):
    top, inner = ("".join(f"{key} = {value}\n" for key, value in each) for each in (common, own))
    text = f'apps = ["a.apk"]\n{top}[[configuration]]\n{inner}'
    with suppress(InputError):
        assert plan_of(tmp_path_factory.getbasetemp(), text).runs()


def test_the_papers_plan_has_its_four_columns_and_ours(tmp_path):
    plan, configs = shipped("paper", tmp_path)
    assert [(c.strategy, c.rules, c.refine) for c in configs.values()][1:] == [
        *((strategy, "paper", False) for strategy in ("dfs", "dfs-eg", "dfs-rg")),
        *((strategy, "refined", True) for strategy in ("dfs-rg", "guided")),
    ]
    assert (configs["monkey"].budget.plateau, configs["paper dfs-eg"].budget.time) == (
        300,
        4 * 3600,
    )
    assert len(plan.runs()) == 10 + 5


def test_the_thesis_plan_has_its_twelve_distributions(tmp_path):
    plan, configs = shipped("thesis", tmp_path)
    assert (plan.coverage, [each.budget.time for each in configs.values()]) == (
        "apk",
        [60] + [300] * 11,
    )
    for name, config in list(configs.items())[2:]:
        percent, category = name.split("% ")
        assert shares_from(config.monkey.given_shares)[category] == int(percent)


def test_flags_scale_and_cap_the_budgets_and_choose_runs(tmp_path):
    flags = {"scale": 0.1, "time": "90s", "seeds": [4], "only": ["monkey", "guided"]}
    plan, configs = shipped("paper", tmp_path, **flags)
    assert [(c.budget.time, c.budget.plateau) for c in configs.values()] == [(90, 30), (90, None)]
    assert [run.config.seed for run in plan.runs()] == [4, 4]
    assert [each.configuration for each in plan.comparisons] == ["guided"]
