#include "commands/codes/tree_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "commands/invocation.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

Arguments header_options(const LoadedTree& tree) {
  const std::string* line = tree.file.list.header_value("game");
  try {
    return read_arguments({.name = "verify", .options = with_game_options({})},
                          io::split_shell_words(line != nullptr ? *line : ""));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: the '# game:' line must hold the options of a game, so mend it: {}",
                                 tree.path, error.what()));
  }
}

[[noreturn]] void refuse_other_game(const LoadedTree& tree) {
  throw InputError(fmt::format("{} is a tree for {}, and the options name another game; leave them out",
                               tree.path, io::in_quotes(*tree.file.list.header_value("game"))));
}

// The header has the path as it was typed, perhaps in another folder: one that holds the tree is likeliest.
std::string located_list(const Arguments::Entry& option, const std::string& tree_path) {
  if (option.value == "system" || access(option.value.c_str(), F_OK) == 0) return option.value;
  std::string folder = tree_path.substr(0, tree_path.rfind('/') + 1);
  for (int level = 0; level < 3 && !option.value.starts_with('/'); ++level, folder += "../") {
    if (access((folder + option.value).c_str(), F_OK) == 0) return folder + option.value;
  }
  throw InputError(fmt::format("{} was made with the word list {}, which is not there; name it with --{}",
                               tree_path, io::in_quotes(option.value), option.name));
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
  return fmt::format("{} was made with another list for --{} (size and hash then {}, now {})", tree.path,
                     option, io::in_quotes(*then), now != nullptr ? io::in_quotes(*now) : "none");
}

}  // namespace

LoadedTree load_tree(const std::string& path, Files& files) {
  const std::string text = files.read(path, "a tree", engine::kMaxTreeFileBytes, Files::Encoding::utf8);
  return {path, engine::parse_tree_file(text, path, files.control())};
}

std::vector<engine::HeaderLine> tree_header(const GameSetup& setup, bool is_incomplete) {
  std::vector<engine::HeaderLine> header = setup.header;
  if (is_incomplete)
    header.push_back(
        {std::string(engine::kIncompleteKey), "the search was stopped, so a better tree may exist"});
  return header;
}

Arguments with_options_of_tree(const Arguments& given, const LoadedTree& tree) {
  const Arguments stated = header_options(tree);
  if (names_a_game(given) && names_a_game(stated) && given.has("words") != stated.has("words"))
    refuse_other_game(tree);
  Arguments merged = given;
  for (const Arguments::Entry& entry : stated.entries) {
    if (given.has(entry.name) || find_option(common_options(), entry.name) != nullptr) continue;
    const bool is_list =
        (entry.name == "words" || entry.name == "guess-words") && !given.in_memory.contains(entry.value);
    merged.entries.push_back({entry.name, is_list ? located_list(entry, tree.path) : entry.value});
  }
  if (tree.file.form == engine::TreeForm::selby) {
    if (!names_a_game(merged)) {
      throw InputError(fmt::format(
          "{} is a Wordle tree that does not name its words; add --words and --guess-words", tree.path));
    }
    if (!merged.has("feedback")) merged.entries.push_back({"feedback", "wordle"});
  }
  if (tree.file.knuth && !names_a_game(merged)) {
    if (const auto game = mastermind_of(tree.file.knuth->root)) merged.entries.push_back({"game", *game});
  }
  return merged;
}

void check_game_of_tree(const GameSetup& setup, const Arguments& given, const LoadedTree& tree,
                        Files& files) {
  if (const std::string other = list_mismatch(setup, tree, "words");
      !other.empty() && setup.rules.family == engine::Family::words) {
    throw InputError(other +
                     "; give that list with --words, and if it is in a code page, name that with --encoding");
  }
  if (tree.file.list.header_value("game") == nullptr) return;
  Arguments stated = header_options(tree);
  const engine::Rules& rules = setup.rules;
  if (stated.has("words") != (rules.family == engine::Family::words)) refuse_other_game(tree);
  if (!stated.has("words")) {
    const engine::Rules own = read_game_options(stated, files).rules;
    if (own.name() != rules.name() || own.alphabet != rules.alphabet ||
        own.no_leading_zero != rules.no_leading_zero) {
      refuse_other_game(tree);
    }
  }
  if (stated.choice("feedback", engine::feedback_names()) != static_cast<std::size_t>(rules.feedback_kind) ||
      engine::history_text(rules, engine::parse_history(rules, stated.text("history").value_or(""))) !=
          rules.history) {
    refuse_other_game(tree);
  }
  if (const std::string other = list_mismatch(setup, tree, "guess-words"); !other.empty()) {
    if (!given.has("words") && !given.has("guess-words"))
      throw InputError(
          other +
          "; give that list with --guess-words, and if it is in a code page, name that with --encoding");
    files.notes.push_back(other);
  }
}

GameSetup read_game_with_trees(const Arguments& given, const std::vector<LoadedTree>& trees, Files& files) {
  Arguments arguments = given;
  if (!trees.empty() && !names_a_game(given)) {
    arguments = with_options_of_tree(given, trees.front());
    if (!given.has("first"))
      std::erase_if(arguments.entries, [](const auto& entry) { return entry.name == "first"; });
  } else if (!trees.empty() && trees.front().file.form == engine::TreeForm::selby) {
    arguments = with_options_of_tree(given, trees.front());
  }
  GameSetup setup = read_game_options(arguments, files);
  for (const LoadedTree& tree : trees) check_game_of_tree(setup, given, tree, files);
  return setup;
}

}  // namespace bullpen::commands
