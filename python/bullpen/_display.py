"""Results and trees as HTML, for notebooks."""

from html import escape

from . import _native

MOST_ROWS = 200
MOST_NODES = 2000


def _row(cells: list[str], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _table(columns: list[str], rows: list[list[str]], upright: bool) -> str:
    if upright:
        filled = [list(field) for field in zip(columns, *rows) if any(field[1:])]
        return "<table>" + "".join(map(_row, filled)) + "</table>"
    more = f"<p>… and {len(rows) - MOST_ROWS} more rows</p>" if len(rows) > MOST_ROWS else ""
    body = "".join(map(_row, rows[:MOST_ROWS]))
    return f"<table><thead>{_row(columns, 'th')}</thead><tbody>{body}</tbody></table>{more}"


def result_html(result: _native.Result) -> str:
    blocks = [f'<pre style="white-space: pre-wrap">{escape(block)}</pre>' if isinstance(block, str) else _table(*block)
              for block in result.blocks()]
    # The classes keep Jupyter from reading users' dollar signs as formulas.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def tree_html(tree: _native.Tree, heading: str) -> str:
    """Folds that open on a click, for as many whole levels as fit."""
    levels, nodes, level = 0, 0, [tree.root]
    while level and levels < 30 and (nodes := nodes + len(level)) <= MOST_NODES:
        levels, level = levels + 1, [branch for node in level for branch in node.branches]

    def fold(node: _native.Node, depth: int) -> str:
        label = f"{escape(tree.game.reply_text(node.after))} → " if depth > 1 else ""
        if node.is_known:
            names = " or ".join(tree.game.text(leaf.guess) for leaf in [node, *node.branches])
            return f'<div style="margin-left: 2.1em">{label}<i>{escape(names)}</i></div>'
        secrets = node.secrets()
        label += f"<b>{escape(tree.game.text(node.guess))}</b>" + (f" ({secrets} secrets)" if secrets > 1 else "")
        if not node.branches or depth >= levels:
            return f'<div style="margin-left: 2.1em">{label}{" …" if node.branches else ""}</div>'
        inside = "".join(fold(branch, depth + 1) for branch in node.branches)
        return (f'<details style="margin-left: 1.1em"{" open" if depth == 1 else ""}>'
                f'<summary style="display: list-item">{label}</summary>{inside}</details>')

    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(heading)}</p>{fold(tree.root, 1)}</div>'
