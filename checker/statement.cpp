// What a proof claims, in words.
#include <cstdio>

#include "checker.hpp"

namespace bullpen::checker {
namespace {

// The fingerprint is the one in tree files. It helps people to tell games apart, and no step rests on it.
std::string as_listed(const std::string& what, unsigned long long fingerprint) {
  char digits[17];
  std::snprintf(digits, sizeof digits, "%016llx", fingerprint);
  return "the " + what + " that the proof lists (fingerprint " + digits + ")";
}

std::string describe_list(const Game& game, const std::vector<Code>& words) {
  std::uint64_t hash = fnv1a("");
  for (const Code& word : words) hash = fnv1a(game.text(word) + '\n', hash);
  return as_listed(std::to_string(words.size()) + " words", hash);
}

std::string describe_codes(const Game& game) {
  const std::string length = std::to_string(game.length);
  if (game.family == "table") return as_listed("table", game.fingerprint);
  if (game.family == "words") return "words:" + length + ", " + describe_list(game, game.words);
  std::string text = game.family + ":" + length + "x" + std::to_string(game.alphabet.size()) + ", symbols ";
  for (const std::string& symbol : game.alphabet) text += symbol;
  text += game.family == "bulls" ? ", no repeats" : ", repeats allowed";
  if (game.forbidden_leader) text += ", no leading " + game.text({*game.forbidden_leader});
  return text;
}

std::string describe_pool(const Game& game) {
  if (game.pool == "consistent") return "only secrets that are still possible";
  if (game.family == "table") return "all " + std::to_string(game.columns.size()) + " guesses of the table";
  if (game.family == "words") return describe_list(game, game.codes);
  return "all " + std::to_string(game.codes.size()) + (game.pool == "any" ? " strings of symbols" : " codes");
}

}  // namespace

std::string statement(const Proof& proof) {
  const Game& game = proof.game;
  std::string text = "game      " + describe_codes(game) + "\nfeedback  " + game.feedback + "\nguesses   " +
                     game.pool + ": " + describe_pool(game) + "\n";
  if (game.ends_known) text += "ending    known: when no guess can split the secrets that are left\n";
  for (const auto& [guess, reply] : game.clues) text += "clue      " + game.text(guess) + "=" + reply + "\n";
  text += "secrets   " + std::to_string(game.secrets.size()) + "\nlemmas    " +
          std::to_string(proof.lemmas.size()) + "\nproved    ";
  if (!game.clues.empty()) text += "counting only the guesses after the clues, ";
  text += game.pool == "consistent" ? "no strategy of consistent guesses" : "no strategy";
  if (game.first) text += " that starts with " + game.text(game.codes[*game.first]);
  const std::string within = " finds every secret within " + std::to_string(game.depth) + " guesses";
  if (proof.bound == kInfinite) return text + within + "\n";
  if (game.depth != kAnyDepth) text += (game.first ? " and" : " that") + within;
  return text + " totals less than " + std::to_string(proof.bound) + "\n";
}

}  // namespace bullpen::checker
