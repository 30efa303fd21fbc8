#pragma once

#include <map>
#include <string>
#include <vector>

#include "piles/game.hpp"

namespace bullpen::piles {

inline constexpr std::size_t kMaxWordLetters = 200;

// Players append a letter in turn, so that the text stays the beginning of a listed word, and whoever
// completes a word wins. Capitals and small letters are alike. A position is the number of a beginning.
class LetterGame final : public Game {
 public:
  // Throws InputError for no words, or one that is too long.
  explicit LetterGame(const std::vector<std::string>& words);

  // Throws InputError if no word begins so.
  Position position_of(std::string_view beginning) const;

  // In dictionary order.
  std::vector<std::string> words() const;

  std::size_t width() const override { return 1; }
  void list_moves(PositionView from, Moves& moves) const override;
  Ending ending(PositionView position) const override;
  std::string position_text(PositionView position) const override;
  output::Value position_value(PositionView position) const override;
  std::string move_text(const Move& move, Language language) const override;

 private:
  struct Beginning {
    std::u32string letters;  // as the user spelled them
    bool is_word = false;
    std::map<char32_t, std::int64_t> longer;  // by small letter
  };

  std::vector<Beginning> beginnings_;  // in dictionary order, the empty one first
};

}  // namespace bullpen::piles
