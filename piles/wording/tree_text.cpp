#include "io/strings.hpp"
#include "piles/wording/facts.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/tree_views.hpp"

namespace bullpen::piles {

std::string TreeViews::headline() const {
  return phrase(language_, "From {}, {}.", "Позиция {}: {}.", game_.position_text(tree_.nodes[0].position),
                verdict(tree_.outcome, language_));
}

std::vector<std::string> TreeViews::caption() const {
  std::vector<std::string> lines = origin_.notice();
  lines.push_back(headline());
  if (std::string letters = letters_of_moves(game_, language_); !letters.empty())
    lines.push_back(std::move(letters));
  return lines;
}

std::string TreeViews::cut_note() const {
  if (!tree_.cut_depth) return {};
  return phrase(language_, "The tree is cut at depth {} (in plies); plays marked … go on.",
                "Дерево обрезано на глубине {} (в полуходах); партии, отмеченные знаком …, продолжаются.",
                *tree_.cut_depth);
}

std::string TreeViews::result(const TreeNode& node) const {
  if (!node.winner) return tree_.is_cut(node) ? "…" : "";
  return phrase(language_, "{} wins", "победа {1}", player_label(*node.winner, language_),
                player_genitive(*node.winner, language_));
}

std::string TreeViews::edge_label(const TreeNode& node) const {
  const std::string moves = moves_text(game_, node.moves, language_);
  return player_label(node.mover(), language_) + (moves.empty() ? "" : ": " + moves);
}

std::string TreeViews::indented_text() const {
  std::vector<std::string> lines;
  std::vector<std::string> margins = {""};  // by depth, for the children of the latest node there
  for (const std::size_t index : tree_.reading_order()) {
    const TreeNode& node = tree_.nodes[index];
    std::string line = step_text(game_, node.moves, node.position, language_);
    if (node.depth > 0) {
      const bool is_last = tree_.nodes[node.parent].children.back() == index;
      margins.resize(node.depth);
      line = margins.back() + (is_last ? "└─ " : "├─ ") + player_label(node.mover(), language_) + ": " + line;
      margins.push_back(margins.back() + (is_last ? "   " : "│  "));
    }
    if (node.winner) line += "  [" + result(node) + "]";
    if (tree_.is_cut(node)) line += " …";
    lines.push_back(io::printable(line));
  }
  return io::join(lines, "\n");
}

output::Table TreeViews::table(bool repeats) const {
  const int turns = tree_.nodes.back().depth;
  output::Table table{{phrase(language_, "Start", "Начало")}};
  for (int turn = 0; turn < turns; ++turn) {
    table.columns.push_back(phrase(language_, "{} {}", "{}, ход {}",
                                   player_label(turn % 2 == 0 ? Winner::first : Winner::second, language_),
                                   turn / 2 + 1));
  }
  table.columns.push_back(phrase(language_, "Result", "Итог"));
  std::vector<bool> is_shown(tree_.nodes.size());
  for (const std::vector<std::size_t>& play : tree_.plays()) {
    std::vector<output::Cell>& row = table.rows.emplace_back(turns + 2);
    for (const std::size_t index : play) {
      const TreeNode& node = tree_.nodes[index];
      if (repeats || !is_shown[index])
        row[node.depth] = reached_text(game_, node.moves, node.position, language_);
      is_shown[index] = true;
    }
    row.back() = result(tree_.nodes[play.back()]);
  }
  return table;
}

output::Document TreeViews::document() const {
  output::Document document = {output::Prose{io::join(caption(), "\n")}};
  if (tree_.nodes.size() > 1)
    document.insert(document.end(), {output::Prose{indented_text(), true}, table()});
  if (tree_.cut_depth) document.emplace_back(output::Prose{cut_note()});
  return document;
}

}  // namespace bullpen::piles
