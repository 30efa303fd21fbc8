#include <fmt/format.h>
#include <algorithm>

#include "formats/trees/tree_export.hpp"
#include "io/strings.hpp"
#include "output/graphviz.hpp"

namespace bullpen::engine {
namespace {

void append_node(std::string& text, const Game& game, const StrategyTree& node, std::size_t& count) {
  const std::size_t id = count++;
  if (node.is_known) {
    const auto names = io::texts_of(node.known_secrets(), [&](CodeId secret) { return game.text(secret); });
    text += fmt::format("  n{} [label={}, style=\"rounded,filled\", fillcolor=\"#e6f1f8\", class=secrets];\n",
                        id, output::dot_label(names));
    return;
  }
  text += fmt::format("  n{} [label={}{}];\n", id, output::dot_label({game.text(node.guess)}),
                      game.rules().ending == Ending::known ? ", class=question"
                      : node.wins                          ? ""
                                                           : ", style=dashed");
  for_each_branch(game, node, [&](const StrategyTree& branch) {
    text += fmt::format("  n{} -> n{} [label={}];\n", id, count,
                        output::dot_label({game.reply_text(branch.after)}));
    append_node(text, game, branch, count);
  });
}

}  // namespace

std::string tree_dot_text(const Game& game, const StrategyTree& tree, const std::vector<HeaderLine>& header) {
  std::string text = fmt::format("digraph strategy {{\n  // {}{}\n", kTreeSignature, tree_version(game));
  for (const HeaderLine& line : header)
    text += fmt::format("  // {}: {}\n", line.key, io::printable(line.value));
  if (const auto mark = std::ranges::find(header, kIncompleteKey, &HeaderLine::key); mark != header.end())
    text +=
        fmt::format("  graph [labelloc=t, label={}];\n", output::dot_label({mark->key + ": " + mark->value}));
  text +=
      "  rankdir=LR;\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace, fontsize=10];\n";
  std::size_t count = 0;
  append_node(text, game, tree, count);
  return text + "}\n";
}

}  // namespace bullpen::engine
