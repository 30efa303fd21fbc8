#include "output/graphviz.hpp"
#include "piles/wording/tree_views.hpp"

namespace bullpen::piles {

std::string TreeViews::dot() const {
  using output::dot_label;
  std::string text = R"(digraph strategy {
  graph [rankdir=LR, ordering=out, nodesep=0.14, ranksep=0.2, pad=0.15, fontname="DejaVu Sans", fontsize=12];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#52606d", fontname="DejaVu Sans", fontsize=12, height=0.32, width=0.45];
  edge [arrowsize=0.6, fontname="DejaVu Sans", fontsize=10];
)";
  std::vector<std::string> title = caption();
  title.push_back(cut_note());
  text += fmt::format("  graph [labelloc=t, label={}];\n", dot_label(title));
  for (const std::size_t index : tree_.reading_order()) {
    const TreeNode& node = tree_.nodes[index];
    const std::string position = game_.position_text(node.position);
    text +=
        fmt::format("  n{} [label={}", index,
                    tree_.is_cut(node) ? dot_label({position + " …"}) : dot_label({position, result(node)}));
    if (node.winner)
      text +=
          fmt::format(R"(, fillcolor="{}", color="{}", penwidth=2)", tint(*node.winner), ink(*node.winner));
    text += tree_.is_cut(node) ? ", style=\"rounded,dashed\"];\n" : "];\n";
    if (index == 0) continue;
    text += fmt::format("  n{0} -> n{1} [label={2}, color=\"{3}\", fontcolor=\"{3}\"];\n", node.parent, index,
                        dot_label({edge_label(node)}), ink(node.mover()));
  }
  return text + "}\n";
}

}  // namespace bullpen::piles
