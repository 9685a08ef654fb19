from pathlib import Path

from tests.browser.code_block import Block

SCRIPT = Path(__file__).with_name("engine_script.txt").read_text()


def test_trees_are_the_same_natively_and_in_the_browser(visit, capsys):
    block = Block(visit("labs/scratchpad/"))
    block.run(SCRIPT)
    exec(SCRIPT, {})
    assert block.output.inner_text().strip().splitlines() == capsys.readouterr().out.splitlines()
