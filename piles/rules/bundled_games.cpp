#include "piles/rules/bundled_games.hpp"

#include <unistd.h>

#include <cerrno>

#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "piles/rules/rule_file.hpp"
#include "runtime/errors.hpp"

namespace bullpen::piles {

std::span<const BundledGame> bundled_games() {
  static constexpr BundledGame kGames[] = {
#include "bundled_games.inc"
  };
  return kGames;
}

RuleText load_rule_text(const std::string& path) {
  return load_rule_text(path, [&] { return io::read_text(path, kMaxRuleFileBytes); });
}

RuleText load_rule_text(const std::string& path, const std::function<std::string()>& read) {
  // A folder does not hide a game: `pile variants exam --out exam` must work twice.
  const bool is_folder = access((path + "/.").c_str(), F_OK) == 0;
  const bool is_missing = access(path.c_str(), F_OK) != 0 && errno == ENOENT;
  std::vector<std::string> names;
  for (const BundledGame& game : bundled_games()) {
    if (game.name == path && (is_missing || is_folder)) return parse_rule_text(game.toml, path);
    names.emplace_back(game.name);
  }
  if (is_missing && path.find_first_of("/.") == std::string::npos) {
    throw InputError("there is no rule file or bundled game {}{}; the bundled games are {}",
                     io::in_quotes(path), io::did_you_mean(path, names), io::join(names, ", "));
  }
  return parse_rule_text(read(), path);
}

}  // namespace bullpen::piles
