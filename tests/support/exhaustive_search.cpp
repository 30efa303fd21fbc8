#include "tests/support/exhaustive_search.hpp"
#include "engine/game/mix.hpp"
#include "io/strings.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <stdexcept>

namespace bullpen::testing {
namespace {

using namespace engine;

constexpr std::int64_t kNever = std::int64_t{1} << 56;

int pick(std::mt19937& random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
}

Rules random_words(std::mt19937& random, std::size_t most_secrets) {
  const int length = pick(random, 2, 6);
  const int letters = pick(random, 3, 7);
  // Words that differ from one stem in a few places are hard to tell apart, so guess-only words matter.
  const int changes = pick(random, 1, length);
  const auto some_words = [&](int count, int changed) {
    std::vector<std::string> words(count, std::string(length, 'a'));
    for (std::string& word : words) {
      for (int i = 0; i < changed; ++i)
        word[pick(random, 0, length - 1)] = static_cast<char>('a' + pick(random, 0, letters - 1));
    }
    return words;
  };
  const auto secrets = some_words(pick(random, 3, static_cast<int>(most_secrets)), changes);
  return Rules::from_words(secrets, some_words(pick(random, 0, 80), length));
}

Rules random_numbers(std::mt19937& random) {
  const char* games[] = {"bulls:1x5",      "bulls:2x5",      "bulls:2x7",      "bulls:3x4",
                         "bulls:3x5",      "bulls:3x6",      "bulls:4x4",      "bulls:4x5",
                         "bulls:5x5",      "mastermind:2x5", "mastermind:2x7", "mastermind:3x3",
                         "mastermind:3x5", "mastermind:4x3", "mastermind:4x4", "mastermind:5x2",
                         "mastermind:5x3", "mastermind:6x2", "mastermind:8x2"};
  Rules rules = Rules::numeric(games[random() % std::size(games)]);
  if (rules.family == Family::mastermind && pick(random, 0, 3) == 0) rules.alphabet.back() = U'0';
  rules.no_leading_zero = rules.alphabet.find(U'0') != std::u32string::npos && pick(random, 0, 2) == 0;
  return rules;
}

}  // namespace

ExhaustiveSearch::ExhaustiveSearch(const Game& game) : game_(game), splits_(game.guess_count()) {
  const Secrets secrets = game.secrets();
  if (secrets.size() >= 32) throw std::length_error("too many secrets for an exhaustive search");
  for (CodeId guess = 0; guess < splits_.size(); ++guess) {
    std::map<Reply, std::uint32_t> parts;
    for (std::size_t i = 0; i < secrets.size(); ++i) parts[game.score(secrets[i], guess)] |= 1U << i;
    splits_[guess].assign(parts.begin(), parts.end());
  }
}

ExhaustiveSearch::Memo& ExhaustiveSearch::memo_of(const HardMode& hard) {
  std::string key;
  for (const auto* demands : {&hard.greens(), &hard.letters()}) {
    key += '|';
    for (const HardMode::Demand demand : *demands)
      key += {static_cast<char>(demand.symbol), static_cast<char>(demand.amount)};
  }
  return memos_.try_emplace(key, Memo{hard, {}}).first->second;
}

ExhaustiveSearch::Memo& ExhaustiveSearch::stricter(const Memo& memo, CodeId guess, Reply reply) {
  HardMode hard = memo.hard;
  hard.add(game_.codes()[guess], reply);
  return memo_of(hard);
}

std::int64_t ExhaustiveSearch::cost_of_win(std::uint32_t secret, int guesses_left, Goal goal,
                                           int played) const {
  if (goal != Goal::cost) return goal == Goal::total || guesses_left == 1 ? 1 : 0;
  const std::vector<std::int64_t>& costs = game_.costs().by_guesses;
  return game_.costs().weight(game_.secrets()[std::countr_zero(secret)]) *
         (costs.empty() ? played + 1 : costs[std::min<std::size_t>(played, costs.size() - 1)]);
}

bool ExhaustiveSearch::is_known(std::uint32_t secrets) const {
  const auto keeps_together = [&](const auto& parts) {
    return std::ranges::any_of(parts, [&](const auto& part) { return (part.second & secrets) == secrets; });
  };
  return game_.rules().ending == Ending::known &&
         (std::has_single_bit(secrets) || std::ranges::all_of(splits_, keeps_together));
}

std::int64_t ExhaustiveSearch::cost(std::uint32_t secrets, Memo& memo, int guesses, Goal goal, int played) {
  // The guess that made them known counts as a win for each.
  if (is_known(secrets)) {
    std::int64_t sum = 0;
    for (; secrets != 0 && goal != Goal::total && played > 0; secrets &= secrets - 1)
      sum += cost_of_win(secrets, guesses + 1, goal, played - 1);
    return sum;
  }
  if (guesses == 0) return kNever;
  const int size = std::popcount(secrets);
  const bool forced = played == 0 && game_.first();
  if (size == 1 && !forced) return cost_of_win(secrets, guesses, goal, played);
  if (goal != Goal::late && !forced) guesses = std::min(guesses, size);
  const int place = goal == Goal::cost ? played : forced ? 0 : 1;
  const std::uint64_t key =
      std::uint64_t{secrets} << 20 | place << 10 | guesses << 2 | static_cast<int>(goal);
  if (const auto found = memo.costs.find(key); found != memo.costs.end()) return found->second;

  const Pool pool = game_.rules().pool;
  std::int64_t least = kNever;
  for (CodeId guess = 0; guess < splits_.size(); ++guess) {
    const auto& [first_reply, first_part] = *splits_[guess].begin();
    const bool in_pool = pool == Pool::consistent
                             ? first_reply == kWin && (first_part & secrets) != 0
                             : pool != Pool::hard || memo.hard.admits(game_.codes()[guess]);
    if (forced ? guess != *game_.first() : !in_pool) continue;
    std::int64_t sum = goal == Goal::total ? size : 0;
    if (goal != Goal::total && first_reply == kWin && (first_part & secrets) != 0)
      sum = cost_of_win(first_part, guesses, goal, played);
    for (const auto& [reply, part] : splits_[guess]) {
      if (reply == kWin || (part & secrets) == 0) continue;
      Memo& next = pool == Pool::hard ? stricter(memo, guess, reply) : memo;
      sum += cost(part & secrets, next, guesses - 1, goal, played + 1);
    }
    if (sum < kNever / 2) least = std::min(least, sum);
  }
  return memo.costs[key] = least;
}

std::optional<std::int64_t> ExhaustiveSearch::root_cost(int guesses, Goal goal) {
  const std::int64_t least =
      cost((1U << game_.secrets().size()) - 1, memo_of(game_.hard_mode({})), guesses, goal, 0);
  return least < kNever ? std::optional(least) : std::nullopt;
}

std::optional<std::int64_t> ExhaustiveSearch::least_total(int max_guesses) {
  return root_cost(max_guesses, Goal::total);
}

std::optional<std::int64_t> ExhaustiveSearch::least_cost(int max_guesses) {
  return root_cost(max_guesses, Goal::cost);
}

std::int64_t ExhaustiveSearch::least_cost_of(Secrets secrets, const HardMode& hard, int played) {
  std::uint32_t mask = 0;
  for (const CodeId secret : secrets)
    mask |= 1U << (std::ranges::find(game_.secrets(), secret) - game_.secrets().begin());
  return cost(mask, memo_of(hard), 100, Goal::cost, played);
}

int ExhaustiveSearch::least_worst() {
  int guesses = 0;
  while (!least_total(guesses)) ++guesses;
  return guesses;
}

std::int64_t ExhaustiveSearch::fewest_worst() { return root_cost(least_worst(), Goal::late).value(); }

Rules random_small_game(std::mt19937& random, Pool pool, std::size_t most_secrets) {
  const bool words = pool != Pool::any && pick(random, 0, pool == Pool::hard ? 1 : 3) == 0;
  Rules rules = words ? random_words(random, most_secrets) : random_numbers(random);
  if (pool == Pool::any && rules.length == 5) rules = Rules::numeric("bulls:3x5");
  rules.pool = pool;
  if (pick(random, 0, 3) < (words ? 3 : 1))
    rules.feedback_kind =
        static_cast<FeedbackKind>(pick(random, 0, static_cast<int>(feedback_names().size()) - 1));
  if (pool == Pool::hard) rules.feedback_kind = FeedbackKind::wordle;
  // Some games, such as Jotto on anagrams, hardly shrink with clues.
  for (int clues = 0; clues < 12; ++clues) {
    const Game game(rules);
    const auto guess = static_cast<CodeId>(random() % game.codes().size());
    // With words, and with replies of one count, nearly every subset can come up, which an exhaustive search
    // pays for.
    const bool unruly = words || game.source().reply_count() <= rules.length + 2;
    if (game.secrets().size() <= (unruly ? most_secrets * 3 / 5 : most_secrets)) {
      if (pick(random, 0, 4) == 0 && game.objection(guess, {}).empty()) rules.first = game.text(guess);
      return rules;
    }
    const Turn turn{guess, game.score(game.secrets()[random() % game.secrets().size()], guess)};
    if (turn.reply != kWin) rules.history = game.history_text({&turn, 1});
  }
  return random_small_game(random, pool, most_secrets);
}

Rules random_small_table(std::mt19937& random, std::size_t most_secrets) {
  const int most = static_cast<int>(most_secrets);
  const bool has_codes = pick(random, 0, 3) == 0;
  std::vector<std::string> secrets, guesses;
  if (has_codes) {
    const std::string symbols = std::string("cab1").substr(0, pick(random, 2, most >= 16 ? 4 : 3));
    secrets = {""};
    for (int length = symbols.size() == 2 ? 3 : 2; length > 0; --length) {
      for (const std::string& start : std::exchange(secrets, {})) {
        for (const char symbol : symbols) secrets.push_back(start + symbol);
      }
    }
    if (pick(random, 0, 1) == 0) std::ranges::sort(secrets);
    guesses = secrets;
  } else {
    const int share_with_columns = pick(random, 0, 3);
    for (int i = pick(random, 1, most); i > 0; --i) {
      secrets.push_back("secret " + std::to_string(i));
      if (pick(random, 0, 2) < share_with_columns) guesses.push_back(secrets.back());
    }
    const int tests = pick(random, guesses.empty() ? 1 : 0, pick(random, 0, 3) == 0 ? 80 : 8);
    for (int i = 0; i < tests; ++i) guesses.push_back("is it, \"" + std::to_string(i) + "\"=#?");
    std::shuffle(guesses.begin(), guesses.end(), random);
  }

  // The reply to codes depends on which positions agree, and perhaps on one symbol or position in particular.
  const std::uint64_t seed = random();
  const int replies = std::array{2, 2, 3, 4, 7, 40}[pick(random, 0, 5)];
  const int stands_out = pick(random, 0, 3);
  const std::uint64_t kinds_of_secret = pick(random, 0, 1) == 0 ? most * 2 / 3 + 1 : 1000;
  const auto feedback = [&](const std::string& secret, const std::string& guess) {
    std::uint64_t facts = mix(mix(io::fnv1a(secret) + seed) % kinds_of_secret) + io::fnv1a(guess);
    if (has_codes) {
      facts = stands_out == 1 ? 100 * std::ranges::count(secret, 'a') : 0;
      for (std::size_t i = 0; i < secret.size(); ++i)
        facts += secret[i] != guess[i] ? 0 : i == 0 && stands_out == 2 ? 10 : 1;
    }
    return "r " + std::to_string(mix(facts + seed) % replies);
  };
  Rules rules = Rules::from_function(feedback, secrets, guesses);
  rules.ending = pick(random, 0, 1) == 0 ? Ending::named : Ending::known;
  if (rules.ending == Ending::named && pick(random, 0, 3) == 0) rules.pool = Pool::consistent;
  if (const Game game(rules); pick(random, 0, 4) == 0) {
    const auto guess = static_cast<CodeId>(random() % game.guess_count());
    const Turn turn{guess, game.score(game.secrets()[random() % game.secrets().size()], guess)};
    if (turn.reply != kWin) rules.history = game.history_text({&turn, 1});
  }
  const Game game(rules);
  const auto guess = static_cast<CodeId>(random() % game.guess_count());
  if (pick(random, 0, 4) == 0 && game.objection(guess, {}).empty() && !game.is_known(game.secrets()))
    rules.first = game.text(guess);
  return rules;
}

Rules random_game_of_kind(std::mt19937& random, std::size_t kind, std::size_t most_secrets) {
  if (kKindsOfGame[kind] == "table")
    return random_small_table(random, std::min<std::size_t>(most_secrets * 3 / 4, 17));
  if (kKindsOfGame[kind] != "known") return random_small_game(random, static_cast<Pool>(kind), most_secrets);
  const auto pool = static_cast<Pool>(pick(random, 0, 3));
  Rules rules = random_small_game(random, pool, most_secrets * (pool == Pool::hard ? 2 : 3) / 4);
  if (Game(rules).secrets().size() == 1) rules.first.clear();
  rules.ending = Ending::known;
  return rules;
}

Costs random_costs(std::mt19937& random, const Game& game) {
  Costs costs;
  const int kind = pick(random, 0, 7);
  for (std::size_t i = 0; kind > 0 && i < game.id_count(); ++i) {
    const Code code = game.codes().empty() ? Code{} : game.codes()[i];
    const auto symbols = std::ssize(std::set(code.begin(), code.begin() + game.source().codes().length));
    const std::int64_t by_kind[] = {0,
                                    symbols * symbols % 7,
                                    pick(random, 0, 9),
                                    pick(random, 0, 3) / 3,
                                    pick(random, 900, 1000),
                                    std::int64_t{pick(random, 1, 99)} << pick(random, 0, 28),
                                    code[0] == 1 ? 3 : 1,
                                    1 + std::ranges::count(code, 2)};
    costs.weights.push_back(by_kind[kind]);
  }
  if (kind > 0 && pick(random, 0, 2) == 0) return costs;
  costs.by_guesses = {pick(random, -5, 5)};
  const int highest = pick(random, 0, 1) == 0 ? 1 : 200;
  for (int steps = pick(random, 0, 7); steps > 0; --steps)
    costs.by_guesses.push_back(costs.by_guesses.back() + std::max(0, pick(random, -highest / 3, highest)));
  return costs;
}

std::string describe(const Rules& rules) {
  return rules.name() + (rules.no_leading_zero ? " without a leading zero, " : ", ") +
         feedback_names()[static_cast<int>(rules.feedback_kind)] + ", " +
         pool_names()[static_cast<int>(rules.pool)] + ", " + ending_names()[static_cast<int>(rules.ending)] +
         ", history '" + rules.history + "', first '" + rules.first + "'";
}

}  // namespace bullpen::testing
