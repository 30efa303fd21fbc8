#pragma once

#include <vector>

#include "commands/command.hpp"
#include "engine/game.hpp"
#include "formats/trees/path_list.hpp"

// The options that describe a code-breaking game, and the ways in which results and files state it again.
namespace bullpen::commands {

// The game's options, followed by a command's own.
std::vector<Option> with_game_options(const std::vector<Option>& own);

// What those options say, on a command line or in a tree's header. It is not checked that they make a game.
struct GameOptions {
  // Throws InputError for a malformed value.
  explicit GameOptions(const Arguments& arguments);

  std::optional<std::string> game, alphabet, words, guess_words, column, merge_letters, history, first;
  std::optional<std::string> table, attributes, compare;
  std::shared_ptr<const engine::ReplyTable> own_table;  // if `table` stands for one
  std::optional<int> length;
  std::optional<engine::FeedbackKind> feedback;
  std::optional<engine::Pool> pool;
  std::optional<engine::Ending> ending;
  std::optional<engine::Letter> letter;
  std::optional<char> decimal_mark;
  bool no_leading_zero = false;
  bool isograms = false;
  bool is_codingame = false;        // where there is a 0, it does not lead
  bool words_have_weights = false;  // --weights names the file of --words

  bool names_a_table() const { return table || attributes; }
  // Whether they say which secrets the game has.
  bool names_a_game() const { return game || alphabet || words || names_a_table(); }
  void fill_gaps_from(const GameOptions& other);
  // Without the history and the first guess.
  GameOptions without_clues() const;
  bool operator==(const GameOptions&) const = default;
};

struct GameSetup {
  engine::Rules rules;
  output::Record record;                   // the `rules` object of a result
  std::vector<std::string> options;        // words that give this game again
  std::vector<engine::HeaderLine> header;  // for tree files
  const OpenGame* open = nullptr;  // if it is that game, but perhaps for the history and the first guess
};

// Reads any word lists or table. Throws InputError unless the options make a game.
GameSetup set_up_game(const GameOptions& options, Files& files);
// Adds the history and the first guess of the options to a setup that has neither.
GameSetup with_clues(GameSetup setup, const GameOptions& options);

// What a command will hold besides the game.
struct GameUse {
  std::size_t trees = 0;
  bool lists_secrets = false;  // as text, in its result or in a file
};

// Throws InputError at once if that would not fit the memory limit.
std::shared_ptr<engine::Game> make_game(const GameSetup& setup, GameUse use, const RunControl& control);

}  // namespace bullpen::commands
