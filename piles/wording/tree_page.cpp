#include "output/html.hpp"
#include "piles/wording/facts.hpp"
#include "piles/wording/page_text.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/tree_views.hpp"

namespace bullpen::piles {

std::string TreeViews::picture_html() const {
  // Paper shrinks a picture to fit. Past this factor its labels cannot be read.
  constexpr double kMostShrinking = 1.7;
  constexpr double kPaperWidth = 715;
  constexpr double kPaperHeight = 940;
  const Picture picture = draw({});
  const std::string html = output::html_scroller(picture.svg);
  const bool fits_paper =
      std::max(picture.width / kPaperWidth, picture.height / kPaperHeight) <= kMostShrinking;
  return lines_html(headline() + " " + letters_of_moves(game_, language_)) +
         (tree_.cut_depth ? output::html_note(cut_note()) : "") +
         (fits_paper ? html
                     : output::html_screen_or_paper(
                           html, "<pre>" + output::escape_html(indented_text()) + "</pre>"));
}

std::string TreeViews::table_html() const {
  return phrase(language_, "<h2>The plays, turn by turn</h2>\n", "<h2>Партии по ходам</h2>\n") +
         output::html_table(table(), {.key_columns = 0});
}

std::string TreeViews::html() const {
  const Position& start = tree_.nodes[0].position;
  return output::to_html(
      {.title =
           phrase(language_, "Game tree from {}", "Дерево игры из позиции {}", game_.position_text(start)),
       .body = rules_html(game_, {{Starts(start)}}, language_) + picture_html() + table_html(),
       .origin = origin_,
       .is_handout = true});
}

}  // namespace bullpen::piles
