#include "commands/codes/tree_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

#include "commands/invocation.hpp"
#include "engine/game/history.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

GameOptions header_options(const engine::TreeFile& file) {
  const std::string* line = file.list.header_value("game");
  try {
    return GameOptions(read_arguments({.name = "verify", .options = with_game_options({})},
                                      io::split_shell_words(line != nullptr ? *line : "")));
  } catch (const InputError& error) {
    throw InputError("{}: the '# game:' line must hold the options of a game, so mend it: {}", file.source,
                     error.what());
  }
}

[[noreturn]] void refuse_other_game(const LoadedTree& tree) {
  throw InputError("{} is a tree for {}, and the options name another game; leave them out", tree.path,
                   io::in_quotes(*tree.file.list.header_value("game")));
}

// The header has the path as it was typed, perhaps in another folder: one that holds the tree is likeliest.
std::string located_list(const char* option, const std::string& path, const std::string& tree_path,
                         const Files& files) {
  if (path == "system" || files.in_memory(path) != nullptr || access(path.c_str(), F_OK) == 0) return path;
  std::string folder = tree_path.substr(0, tree_path.rfind('/') + 1);
  for (int level = 0; level < 3 && !path.starts_with('/'); ++level, folder += "../") {
    if (access((folder + path).c_str(), F_OK) == 0) return folder + path;
  }
  throw InputError("{} was made with the {} {}, which is not there; name it with --{}", tree_path,
                   std::string_view(option).ends_with("words") ? "word list" : "table", io::in_quotes(path),
                   option);
}

// Knuth's notation opens with the number of secrets, and C^P of them are those of Mastermind.
std::optional<std::string> mastermind_of(const engine::KnuthEntry& root) {
  const auto length = static_cast<double>(root.guess.size());
  if (root.slots.empty() || length > engine::kMaxLength) return std::nullopt;
  const double symbols = std::round(std::pow(static_cast<double>(root.count), 1 / length));
  if (symbols < 1 || symbols > 35 || std::pow(symbols, length) != static_cast<double>(root.count))
    return std::nullopt;
  return fmt::format("mastermind:{}x{}", root.guess.size(), static_cast<int>(symbols));
}

// "" unless the header gives a size and hash for this list that the setup does not have.
std::string list_mismatch(const GameSetup& setup, const LoadedTree& tree, const char* option) {
  const std::string* then = tree.file.list.header_value(option);
  const engine::PathList current{.header = setup.header};
  const std::string* now = current.header_value(option);
  if (then == nullptr || (now != nullptr && *now == *then)) return "";
  const std::string what =
      std::string_view(option) == "table" ? "table" : fmt::format("list for --{}", option);
  return fmt::format("{} was made with another {} (size and hash then {}, now {})", tree.path, what,
                     io::in_quotes(*then), now != nullptr ? io::in_quotes(*now) : "none");
}

[[noreturn]] void refuse_other_list(const std::string& mismatch, const char* option) {
  throw InputError("{}; give that list with --{}, and if it is in a code page, name that with --encoding",
                   mismatch, option);
}

GameOptions with_options_of_tree(GameOptions options, const LoadedTree& tree, const Files& files) {
  GameOptions stated = tree.stated;
  if (options.names_a_game() && stated.names_a_game() &&
      (options.words.has_value() != stated.words.has_value() ||
       options.names_a_table() != stated.names_a_table()))
    refuse_other_game(tree);
  if (stated.words && !options.words) stated.words = located_list("words", *stated.words, tree.path, files);
  if (stated.guess_words && !options.guess_words)
    stated.guess_words = located_list("guess-words", *stated.guess_words, tree.path, files);
  if (stated.table && !options.names_a_table())
    stated.table = located_list("table", *stated.table, tree.path, files);
  if (stated.attributes && !options.names_a_table())
    stated.attributes = located_list("attributes", *stated.attributes, tree.path, files);
  options.fill_gaps_from(stated);
  if (tree.file.form == engine::TreeForm::selby) {
    if (!options.names_a_game())
      throw InputError(tree.path +
                       " is a Wordle tree that does not name its words; add --words and --guess-words");
    if (!options.feedback && !options.names_a_table()) options.feedback = engine::feedback_kind("wordle");
  }
  if (tree.file.knuth && !options.names_a_game()) options.game = mastermind_of(tree.file.knuth->root);
  return options;
}

void check_game_of_tree(const GameSetup& setup, const GameOptions& given, const LoadedTree& tree,
                        Files& files) {
  const engine::Rules& rules = setup.rules;
  const bool has_words = rules.family == engine::Family::words;
  if (const std::string other = list_mismatch(setup, tree, "words"); has_words && !other.empty())
    refuse_other_list(other, "words");
  if (const std::string other = list_mismatch(setup, tree, "table"); rules.table && !other.empty())
    throw InputError("{}; give that table, with the same --compare and --encoding", other);
  if (tree.file.list.header_value("game") == nullptr) return;
  const GameOptions& stated = tree.stated;
  if (stated.words.has_value() != has_words || stated.names_a_table() != (rules.table != nullptr) ||
      stated.ending.value_or(rules.table ? rules.ending : engine::Ending::named) != rules.ending)
    refuse_other_game(tree);
  if (!has_words && !rules.table) {
    const engine::Rules own = set_up_game(stated, files).rules;
    if (own.name() != rules.name() || own.alphabet != rules.alphabet ||
        own.no_leading_zero != rules.no_leading_zero)
      refuse_other_game(tree);
  }
  if (stated.feedback.value_or(engine::Rules().feedback_kind) != rules.feedback_kind ||
      engine::history_text(rules, engine::parse_history(rules, stated.history.value_or(""))) !=
          rules.history) {
    refuse_other_game(tree);
  }
  if (const std::string other = list_mismatch(setup, tree, "guess-words"); !other.empty()) {
    if (!given.words && !given.guess_words) refuse_other_list(other, "guess-words");
    files.notes.push_back({other});
  }
}

}  // namespace

LoadedTree load_tree(const std::string& path, Files& files) {
  const std::string text = files.read(path, "a tree", engine::kMaxTreeFileBytes, Files::Encoding::utf8);
  engine::TreeFile file = engine::parse_tree_file(text, path, files.control());
  GameOptions stated = header_options(file);
  return {path, std::move(file), std::move(stated)};
}

std::vector<engine::HeaderLine> tree_header(const GameSetup& setup, bool is_incomplete) {
  std::vector<engine::HeaderLine> header = setup.header;
  if (is_incomplete)
    header.push_back(
        {std::string(engine::kIncompleteKey), "the search was stopped, so a better tree may exist"});
  return header;
}

GameSetup set_up_game_of_trees(const Arguments& arguments, std::span<const LoadedTree> trees, TreeUse use,
                               Files& files) {
  const GameOptions given(arguments);
  GameOptions options = given;
  if (!trees.empty() &&
      (use == TreeUse::verify || !given.names_a_game() || trees[0].file.form == engine::TreeForm::selby)) {
    options = with_options_of_tree(given, trees[0], files);
    if (use == TreeUse::play && !given.names_a_game()) options.first = given.first;
  }
  GameSetup setup = set_up_game(options, files);
  for (const LoadedTree& tree : trees) check_game_of_tree(setup, given, tree, files);
  return setup;
}

}  // namespace bullpen::commands
