#include "tests/support/proofs.hpp"

#include <algorithm>
#include <bit>

#include "engine/feedback/feedback.hpp"
#include "io/strings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {

using checker::Cost;
using checker::Id;
using checker::kInfinite;

std::string proof_of(const std::string& options) {
  const ScratchFolder folder;
  bullpen_json("optimal --threads 1 " + options + " --proof " + folder.path("proof.txt"));
  return file_contents(folder.path("proof.txt"));
}

io::ProgramOutput run_checker(const std::string& line) {
  std::vector<std::string> words = io::split_shell_words(line);
  words.insert(words.begin(), binary_path("bullpen-check"));
  return io::run_program(words);
}

Verdict check_text(const std::string& text, std::int64_t memory_bytes, int threads) {
  try {
    std::size_t at = 0;
    checker::Reader reader([&] { return at < text.size() ? static_cast<unsigned char>(text[at++]) : -1; },
                           memory_bytes);
    checker::Proof proof = checker::read_proof(reader);
    checker::check_bounds(proof, threads);
    return {std::move(proof)};
  } catch (const checker::Rejection& rejection) {
    return {std::nullopt, rejection.fault, rejection.what()};
  }
}

ExhaustiveCosts::ExhaustiveCosts(const checker::Game& game) : game_(game), own_bit_(game.codes.size()) {
  if (game.secrets.size() > 64) throw std::length_error("too many secrets for the exhaustive search");
  const engine::Feedback feedback(engine::feedback_kind(game.family == "table" ? "bulls" : game.feedback),
                                  static_cast<int>(game.length));
  const auto code = [&](Id id) {
    engine::Code symbols{};
    std::copy(game.codes[id].begin(), game.codes[id].end(), symbols.begin());
    return symbols;
  };
  for (Id guess = 0; guess < game.codes.size(); ++guess) {
    std::map<engine::Reply, Mask> by_reply;
    const auto column = game.columns.find(game.codes[guess]);
    for (std::size_t i = 0; i < game.secrets.size(); ++i) {
      const Id secret = game.secrets[i];
      const auto row = std::ranges::find(game.words, game.codes[secret]) - game.words.begin();
      by_reply[game.family != "table"         ? feedback.score(code(secret), code(guess))
               : column == game.columns.end() ? 1
                                              : column->second.cells[row]] |= Mask{1} << i;
      if (secret == guess) own_bit_[guess] = Mask{1} << i;
    }
    by_reply.erase(engine::kWin);
    parts_.emplace_back();
    for (const auto& [reply, part] : by_reply) parts_.back().push_back(part);
  }
}

ExhaustiveCosts::Mask ExhaustiveCosts::mask_of(const checker::Set& set) const {
  Mask mask = 0;
  for (const Id secret : set) mask |= own_bit_[secret];
  return mask;
}

Cost ExhaustiveCosts::of(const checker::Set& set, int depth) { return least(mask_of(set), depth); }

Cost ExhaustiveCosts::of_game() {
  const Mask all = mask_of(game_.secrets);
  return game_.first ? with_guess(all, game_.depth, *game_.first) : least(all, game_.depth);
}

Cost ExhaustiveCosts::with_guess(Mask set, int depth, Id guess) {
  Cost total = std::popcount(set);
  for (const Mask part : parts_[guess]) total += least(part & set, depth - 1);
  return std::min(total, kInfinite);
}

bool ExhaustiveCosts::splits(Id guess, Mask set) const {
  return std::ranges::none_of(parts_[guess], [&](Mask part) { return (part & set) == set; });
}

Cost ExhaustiveCosts::least(Mask set, int depth) {
  if (set == 0) return 0;
  bool is_known = game_.ends_known;
  for (Id guess = 0; guess < parts_.size() && is_known && !std::has_single_bit(set); ++guess)
    is_known = !splits(guess, set);
  if (is_known) return 0;
  if (depth == 0) return kInfinite;
  if (std::has_single_bit(set)) return 1;
  if (depth >= std::popcount(set)) depth = checker::kAnyDepth;
  if (const auto known = known_.find({set, depth}); known != known_.end()) return known->second;
  Cost best = kInfinite;
  for (Id guess = 0; guess < parts_.size(); ++guess) {
    if (game_.pool == "consistent" && (own_bit_[guess] & set) == 0) continue;
    if (splits(guess, set)) best = std::min(best, with_guess(set, depth, guess));
  }
  return known_[{set, depth}] = best;
}

std::vector<std::string> ExhaustiveCosts::exact_lemmas() const {
  // A subset's mask is the smaller number, so the map's order is an order of proof.
  std::vector<std::string> lemmas;
  for (const auto& [node, cost] : known_) {
    std::string line = std::to_string(lemmas.size() + 1) + " cases " +
                       (node.second == checker::kAnyDepth ? "any" : std::to_string(node.second)) + " " +
                       (cost == kInfinite ? "infinite" : std::to_string(cost));
    for (const Id secret : game_.secrets) {
      if ((own_bit_[secret] & node.first) == 0) continue;
      line += ' ';
      for (const char symbol : game_.codes[secret]) line += game_.alphabet[static_cast<std::uint8_t>(symbol)];
    }
    lemmas.push_back(line);
  }
  return lemmas;
}

}  // namespace bullpen::testing
