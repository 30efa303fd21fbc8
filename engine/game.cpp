#include "engine/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "engine/game/history.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

// How often a code holds each of its symbols, the commonest first. No relabelling changes that.
Code pattern_of(const Code& code, int length) {
  Code copies{};
  for (int i = 0; i < length; ++i)
    ++copies[std::find(code.begin(), code.begin() + i, code[i]) - code.begin()];
  std::ranges::sort(copies, std::greater<>());
  return copies;
}

std::vector<CodeId> all_secrets_of(const Source& source) {
  std::vector<CodeId> secrets;
  for (CodeId id = 0, end = source.id_count(); id < end; ++id) {
    if (source.is_secret(id)) secrets.push_back(id);
  }
  return secrets;
}

}  // namespace

std::vector<Part> parts_by_reply(Secrets secrets, std::span<const Reply> replies) {
  // First the size of a reply's part, then its place. It is all zero between calls.
  thread_local std::vector<std::uint32_t> scratch(std::size_t{1} << 8 * sizeof(Reply));
  std::uint32_t* const of_reply = scratch.data();
  std::vector<Part> parts;
  parts.reserve(std::min<std::size_t>(secrets.size(), 16));
  for (const Reply reply : replies) {
    if (of_reply[reply]++ == 0) parts.push_back({reply});
  }
  std::ranges::sort(parts, {}, &Part::reply);
  for (std::uint32_t i = 0; i < parts.size(); ++i)
    parts[i].secrets.reserve(std::exchange(of_reply[parts[i].reply], i));
  for (std::size_t i = 0; i < secrets.size(); ++i) parts[of_reply[replies[i]]].secrets.push_back(secrets[i]);
  for (const Part& part : parts) of_reply[part.reply] = 0;
  return parts;
}

std::vector<CodeId> with_reply(Secrets secrets, std::span<const Reply> replies, Reply reply) {
  // Each secret is written, and only a match moves on, which spares a branch that cannot be predicted.
  std::vector<CodeId> kept(std::ranges::count(replies, reply));
  for (std::size_t i = 0, count = 0; count < kept.size(); ++i) {
    kept[count] = secrets[i];
    count += replies[i] == reply ? 1 : 0;
  }
  return kept;
}

Game::Game(Rules rules) : rules_(std::move(rules)) {
  rules_.validate();
  source_ = Source::make(rules_);
  codes_ = &source_->codes().codes;
  take_history(all_secrets_of(*source_));
  take_first();
}

Game::Game(const Game& other, std::string history, std::string first) : Game(other) {
  if (history != rules_.history) {
    rules_.history = std::move(history);
    take_history(other.history_.empty() ? other.secrets_ : all_secrets_of(*source_));
    // Whether the search's keys hold weights depends on the secrets, so such games cannot share a memo.
    if (!costs_.weights.empty()) set_costs(other.costs_);
  }
  rules_.first = std::move(first);
  take_first();
}

void Game::take_history(Secrets all_secrets) {
  history_.clear();
  for (const Clue& clue : parse_history(rules_, rules_.history))
    history_.push_back({parse_guess(clue.guess, "--history"), source_->parse_reply(clue.reply).value()});
  rules_.history = clues_text(history_);
  secrets_.assign(all_secrets.begin(), all_secrets.end());
  for (const Turn& turn : history_)
    secrets_ = with_reply(secrets_, source_->score_all(secrets_, turn.guess), turn.reply);
  if (secrets_.empty()) refuse_history(all_secrets);
  for (const Turn& turn : history_) {
    if (turn.reply == kWin)
      throw InputError("--history: {} has already won the game; leave that clue out", clues_text({&turn, 1}));
  }

  std::map<CodeId, std::vector<CodeId>> classes;
  for (const CodeId secret : secrets_) {
    if (const CodeId first = source_->first_alike(secret); first != secret)
      classes.try_emplace(first, 1, first).first->second.push_back(secret);
  }
  alike_.clear();
  for (auto& [first, members] : classes) alike_.push_back(std::move(members));
}

void Game::refuse_history(Secrets all_secrets) const {
  std::string other;
  // The replies may all be right, and the list of secrets be wrong.
  for (CodeId id = 0; id < id_count() && other.empty() && !rules_.table; ++id) {
    if (!fits(id, history_)) continue;
    other = fmt::format("{} fits every clue, but it is no secret: it {}; otherwise ", text(id),
                        rules_.objection_to_secret(codes()[id]));
  }
  throw InputError("--history: " + other + explain_contradiction(*this, all_secrets, history_));
}

void Game::take_first() {
  first_.reset();
  if (rules_.first.empty()) return;
  first_ = parse_guess(rules_.first, "--first");
  rules_.first = text(*first_);
  if (const std::string reason = objection(*first_, {}); !reason.empty())
    throw InputError("--first: {} {}; choose another guess", io::in_quotes(rules_.first), reason);
  if (is_known(secrets_))
    throw InputError("--first: the secret is known already, so no guess follows; leave it out");
}

bool Game::is_known(Secrets secrets) const {
  if (rules_.ending != Ending::known) return false;
  const CodeId first = source_->first_alike(secrets[0]);
  return std::ranges::all_of(secrets, [&](CodeId secret) { return source_->first_alike(secret) == first; });
}

std::vector<CodeId> Game::class_of(CodeId secret) const {
  const CodeId first = source_->first_alike(secret);
  const auto match =
      std::ranges::lower_bound(alike_, first, {}, [](const auto& members) { return members[0]; });
  return match != alike_.end() && match->front() == first ? *match : std::vector{secret};
}

void Game::set_costs(Costs costs) {
  if (!std::ranges::is_sorted(costs.by_guesses)) throw InputError("more guesses must never cost less");
  if (!costs.weights.empty() && costs.weights.size() != id_count())
    throw InputError("there must be a weight for each code of the game");
  double sum = 0;
  for (const CodeId secret : secrets_) {
    if (costs.weight(secret) < 0) throw InputError(text(secret) + " has a negative weight");
    sum += static_cast<double>(costs.weight(secret));
  }
  const double first_cost = costs.by_guesses.empty() ? 1 : static_cast<double>(costs.by_guesses[0]);
  if (cut_off(std::max(sum, 1.0) * std::max(std::abs(first_cost), 1.0)) == kCostLimit) refuse_large_cost();

  costs_ = std::move(costs);
  cache_ = std::make_shared<Cache>();
  costs_are_totals_ = costs_.offset() == 0;
  for (int guesses = 1; guesses <= kMaxGuesses; ++guesses)
    costs_are_totals_ &= costs_.shifted(guesses) == guesses;
  weights_ignore_labels_ = true;
  if (costs_.weights.empty()) return;
  std::map<Code, std::int64_t> by_pattern;
  for (const CodeId secret : secrets_) {
    const std::int64_t weight = costs_.weight(secret);
    costs_are_totals_ &= weight == 1;
    const Code pattern = codes().empty() ? Code{} : pattern_of(codes()[secret], source_->codes().length);
    weights_ignore_labels_ &= by_pattern.emplace(pattern, weight).first->second == weight;
  }
}

// The search keeps only the first of alike secrets, and a relabelling need not turn those into each other.
const SymmetryGroup* Game::symmetry_group() const {
  const std::optional<SymmetryGroup>& group = source_->symmetry_group();
  return group && alike_.empty() ? &*group : nullptr;
}

CodeId Game::parse_guess(std::string_view text, std::string_view place) const {
  const std::optional<CodeId> id = source_->find(text);
  if (!id || *id >= guess_count()) source_->refuse(text, false, place);
  return *id;
}

CodeId Game::parse_secret(std::string_view text, std::string_view place) const {
  const std::optional<CodeId> id = source_->find(text);
  if (!id || !source_->is_secret(*id)) source_->refuse(text, true, place);
  return *id;
}

bool Game::fits(CodeId secret, std::span<const Turn> turns) const {
  return std::ranges::all_of(turns, [&](Turn turn) { return score(secret, turn.guess) == turn.reply; });
}

bool Game::splits(Secrets secrets, CodeId guess) const {
  const Reply first = score(secrets[0], guess);
  return first == kWin ||
         std::ranges::any_of(secrets, [&](CodeId secret) { return score(secret, guess) != first; });
}

std::string Game::clues_text(std::span<const Turn> turns) const {
  std::vector<Clue> clues;
  for (const Turn& turn : turns) clues.push_back({text(turn.guess), reply_text(turn.reply)});
  return engine::history_text(rules_, clues);
}

std::vector<Turn> Game::whole_history(std::span<const Turn> turns) const {
  std::vector<Turn> all = history_;
  all.insert(all.end(), turns.begin(), turns.end());
  return all;
}

HardMode Game::hard_mode(std::span<const Turn> turns) const {
  HardMode demands(rules_.length);
  if (rules_.pool != Pool::hard) return demands;
  for (const Turn& turn : whole_history(turns)) demands.add(codes()[turn.guess], turn.reply);
  return demands;
}

std::string Game::objection(CodeId guess, std::span<const Turn> turns) const {
  if (rules_.has_fixed_pool()) return "";
  return objection(guess, hard_mode(turns),
                   std::ranges::binary_search(secrets_, guess) && fits(guess, turns));
}

std::string Game::objection(CodeId guess, const HardMode& demands, bool is_possible) const {
  if (rules_.pool == Pool::hard && !demands.admits(codes()[guess]))
    return "leaves out a green or yellow letter, which --guesses hard forbids";
  if (rules_.pool == Pool::consistent && !is_possible)
    return "is not a possible secret, which --guesses consistent requires";
  return "";
}

}  // namespace bullpen::engine
