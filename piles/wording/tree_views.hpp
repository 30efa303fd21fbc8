#pragma once

#include <string>

#include "output/document.hpp"
#include "output/html.hpp"
#include "piles/tree.hpp"

namespace bullpen::piles {

// The forms in which a tree is shown.
class TreeViews {
 public:
  TreeViews(const Game& game, const Tree& tree, Language language, output::PageOrigin origin = {})
      : game_(game), tree_(tree), language_(language), origin_(std::move(origin)) {
    origin_.language = in_language(language, "en", "ru");
  }

  // Who wins from the start, and how soon.
  std::string headline() const;
  // Where the tree is cut; empty if it is whole.
  std::string cut_note() const;

  std::string indented_text() const;
  // As in the exam: a row for each play and a column for each turn. Unless `repeats`, a cell that a play
  // shares with the one above is blank.
  output::Table table(bool repeats = false) const;
  // All of the above, under the notice of a partial result.
  output::Document document() const;

  std::string dot() const;
  std::string svg() const;
  std::string html() const;
  // Parts of a page: the headline with the picture, and the table under its heading.
  std::string picture_html() const;
  std::string table_html() const;

 private:
  // "First wins", "…" at a cut, or nothing.
  std::string result(const TreeNode& node) const;
  // "First: ×2"
  std::string edge_label(const TreeNode& node) const;
  // The notice of a partial result, the headline, and what a reader needs beside it.
  std::vector<std::string> caption() const;
  // Blue and orange, which colour-blind readers tell apart. A grey print has the names.
  static const char* ink(Winner side) { return side == Winner::first ? "#0b5cad" : "#b3500a"; }
  static const char* tint(Winner side) { return side == Winner::first ? "#d6e8fa" : "#fde3cc"; }
  struct Picture {
    std::string svg;
    double width = 0;
    double height = 0;
  };
  Picture draw(const std::vector<std::string>& title) const;

  const Game& game_;
  const Tree& tree_;
  Language language_;
  output::PageOrigin origin_;
};

}  // namespace bullpen::piles
