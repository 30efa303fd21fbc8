#include "output/graphviz.hpp"
#include "output/html.hpp"
#include "piles/wording/page_text.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/tree_views.hpp"

namespace bullpen::piles {
namespace {

using output::dot_label;

// Blue and orange, which colour-blind readers tell apart. A grey print has the names.
const char* ink(Winner side) { return side == Winner::first ? "#0b5cad" : "#b3500a"; }
const char* tint(Winner side) { return side == Winner::first ? "#d6e8fa" : "#fde3cc"; }

// Paper shrinks a picture to fit. Past this factor its labels cannot be read.
bool is_readable_on_paper(const std::string& svg) {
  constexpr double kMostShrinking = 1.7;
  const auto points = [&](const std::string& side) {
    return std::stod(svg.substr(svg.find(side) + side.size(), 20));
  };
  return std::max(points("width=\"") / 535, points("height=\"") / 705) <= kMostShrinking;
}

}  // namespace

std::string TreeViews::dot_graph(bool has_title) const {
  std::string text = R"(digraph strategy {
  graph [rankdir=LR, ordering=out, nodesep=0.14, ranksep=0.2, pad=0.15, fontname="DejaVu Sans", fontsize=12];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#52606d", fontname="DejaVu Sans", fontsize=12, height=0.32, width=0.45];
  edge [arrowsize=0.6, fontname="DejaVu Sans", fontsize=10];
)";
  if (has_title) {
    std::vector<std::string> title = origin_.notice();
    title.insert(title.end(), {headline(), cut_note()});
    text += fmt::format("  graph [labelloc=t, label={}];\n", dot_label(title));
  }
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
    const std::string moves = moves_text(game_, node.moves, language_);
    text +=
        fmt::format("  n{0} -> n{1} [label={2}, color=\"{3}\", fontcolor=\"{3}\"];\n", node.parent, index,
                    dot_label({player_label(node.mover(), language_) + (moves.empty() ? "" : ": " + moves)}),
                    ink(node.mover()));
  }
  return text + "}\n";
}

std::string TreeViews::dot() const { return dot_graph(true); }

std::string TreeViews::svg(const RunControl& control) const { return output::draw_svg(dot(), control); }

std::string TreeViews::drawn_html(const RunControl& control) const {
  const std::string svg = output::draw_svg(dot_graph(false), control);
  const std::string picture = output::html_scroller(svg);
  return output::html_paragraph(headline()) + (tree_.cut_depth ? output::html_note(cut_note()) : "") +
         (is_readable_on_paper(svg)
              ? picture
              : output::html_screen_or_paper(picture,
                                             "<pre>" + output::escape_html(indented_text()) + "</pre>"));
}

std::string TreeViews::picture_html(const RunControl& control) const {
  try {
    return drawn_html(control);
  } catch (const Failure&) {
    return output::html_paragraph(headline()) + "<pre>" + output::escape_html(indented_text()) + "</pre>\n";
  }
}

std::string TreeViews::html(const RunControl& control) const {
  const std::string title = phrase(language_, "Game tree from {}", "Дерево игры из позиции {}",
                                   game_.position_text(tree_.nodes[0].position));
  std::string body = rules_html(game_, language_) + drawn_html(control);
  body += phrase(language_, "<h2>The plays, turn by turn</h2>\n", "<h2>Партии по ходам</h2>\n") +
          output::html_table(table(), {.key_columns = 0});
  return output::to_html({.title = title, .body = body, .origin = origin_});
}

}  // namespace bullpen::piles
