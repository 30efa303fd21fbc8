// Everything rests on the checker. Whatever is done to a proof, all that it then accepts must be true.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "engine/feedback/feedback.hpp"
#include "io/strings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/proofs.hpp"

namespace bullpen::testing {
namespace {

using checker::Cost;
using checker::Id;
using checker::kInfinite;
using checker::Set;
using Words = std::vector<std::string>;
using Lines = std::vector<Words>;

Lines lines_of(const std::string& text) {
  Lines lines;
  for (const std::string_view line : io::split(io::trim(text), '\n')) {
    const auto words = io::split(line, ' ');
    lines.emplace_back(words.begin(), words.end());
  }
  return lines;
}

std::string text_of(const Lines& lines) {
  std::string text;
  for (const Words& line : lines) text += io::join(line, " ") + "\n";
  return text;
}

std::string header_of(const std::string& text) {
  std::string header;
  for (const std::string_view line : io::split(text, '\n')) {
    if (line.empty() || line[0] <= '9' || line.starts_with("conclude")) break;
    header += std::string(line) + "\n";
  }
  return header;
}

class Mutator {
 public:
  Mutator(const std::string& proof, unsigned seed) : original_(lines_of(proof)), random_(seed) {}

  std::string next() {
    lines_ = original_;
    for (std::size_t changes = 1 + below(2); changes > 0; --changes) mutate();
    // A false lemma matters most where the conclusion leans on it.
    if (below(4) == 0) {
      raise(lines_.back().back());
      if (Words& root = lines_[lines_.size() - 2]; root.size() > 3 && root[1] == "cases") raise(root[3]);
    }
    const std::string text = text_of(lines_);
    return below(12) == 0 ? text.substr(0, below(text.size())) + (below(2) == 0 ? "\n" : "") : text;
  }

 private:
  std::size_t below(std::size_t end) { return random_() % end; }
  std::string any_of(const Words& words) { return words[below(words.size())]; }
  void raise(std::string& number) {
    if (const auto value = io::parse_integer(number))
      number = below(9) == 0 ? "infinite" : std::to_string(*value + 1);
  }
  // Some line of this kind, or else any line.
  Words& line_with(const std::string& word) {
    for (int tries = 0; tries < 50; ++tries) {
      Words& line = lines_[below(lines_.size())];
      if (std::find(line.begin(), line.end(), word) != line.end()) return line;
    }
    return lines_[below(lines_.size())];
  }
  void swap_two_symbols(std::string& word) { std::swap(word[below(word.size())], word[below(word.size())]); }
  std::string shuffled(std::string word) {
    for (std::size_t i = 0; i < word.size(); ++i) swap_two_symbols(word);
    return word;
  }

  void change_header() {
    const auto key_is = [](const std::string& key) {
      return [key](const Words& line) { return line[0] == key; };
    };
    const auto change = [&](const std::string& key, const Words& values) {
      if (const auto line = std::find_if(lines_.begin(), lines_.end(), key_is(key)); line != lines_.end())
        line->back() = any_of(values);
    };
    switch (below(6)) {
      case 0:
        return change("codes", {"bulls", "mastermind"});
      case 1:
        return change("feedback", {"bulls-cows", "wordle", "jotto", "bulls"});
      case 2:
        return change("guesses", {"legal", "any", "consistent"});
      case 3:
        return change("max-guesses", {"2", "3", "4", "5", "6", "9"});
      case 4:
        return change("clue", {"0,0", "0,1", "1,0", "1,1", "0,2"});
      default:
        std::erase_if(lines_, key_is(any_of({"first", "max-guesses", "no-leading", "until-known"})));
    }
  }

  void mutate() {
    Words& cases = line_with("cases");
    Words& relabel = line_with("relabel");
    const bool is_cases = cases.size() > 4 && cases[1] == "cases";
    const bool is_relabel = relabel.size() > 4 && relabel[1] == "relabel";
    switch (below(12)) {
      case 0:
      case 1:  // a raised bound
        if (is_cases) raise(cases[3]);
        break;
      case 2:  // a dropped line
        lines_.erase(lines_.begin() + static_cast<int>(below(lines_.size())));
        break;
      case 3:  // a false relabelling
        if (is_relabel && below(2) == 0) relabel.back()[below(relabel.back().size())] = relabel.back()[0];
        if (is_relabel) swap_two_symbols(relabel.back());
        break;
      case 4:  // a false symmetry, on a bound that needs it
        if (!is_cases) break;
        cases.emplace_back(";");
        for (std::size_t i = 1; i <= cases[4].size(); ++i) cases.push_back(std::to_string(i));
        cases.push_back(shuffled(original_[3][1]));
        raise(cases[3]);
        break;
      case 5:  // a reference to any lemma, itself and later ones too
        if (is_relabel) relabel[2] = below(3) == 0 ? relabel[0] : cases[0];
        break;
      case 6:  // more guesses allowed
        if (is_cases) cases[2] = any_of({"any", "3", "4", "5", "6"});
        break;
      case 7:  // a smaller set
        if (is_cases) cases.erase(cases.begin() + 4 + static_cast<int>(below(cases.size() - 4)));
        break;
      case 8:  // two lemmas in each other's place
        if (is_cases && is_relabel) {
          std::swap(cases, relabel);
          std::swap(cases[0], relabel[0]);
        }
        break;
      case 9:  // any word in place of any other
        cases[below(cases.size())] = any_of(lines_[below(lines_.size())]);
        break;
      default:
        change_header();
    }
  }

  const Lines original_;
  Lines lines_;
  std::mt19937 random_;
};

const char* const kWords = "bat bet bit but cat cot cut fat fit hat hit hot hut mat met pat";

// Codes that are told how many places are right, or twenty secrets of which some are alike.
std::string table_text(bool of_codes) {
  std::mt19937 random(2);
  const auto name = [&](int i) {
    return of_codes ? std::to_string(11 + i / 4 * 10 + i % 4) : "s" + std::to_string(i);
  };
  const int columns = of_codes ? 16 : 5;
  std::string text;
  for (int guess = 0; guess < columns; ++guess) text += "," + name(guess);
  for (int secret = 0; secret < (of_codes ? 16 : 20); ++secret) {
    text += "\n" + name(secret);
    for (int guess = 0; guess < columns; ++guess)
      text += "," + std::to_string(of_codes ? (secret / 4 == guess / 4) + (secret % 4 == guess % 4)
                                            : random() % (guess == 0 ? 3 : 2));
  }
  return text;
}

class SmallGame : public ::testing::TestWithParam<const char*> {
 protected:
  std::string options() const {
    const std::string given = GetParam();
    if (given.ends_with("--table"))
      return given + " " + folder_.write("table.csv", table_text(given.starts_with("--guesses")));
    return given.ends_with("--words") ? given + " " + folder_.write("words.txt", kWords) : given;
  }
  ScratchFolder folder_;
};

TEST_P(SmallGame, NoMutationMakesTheCheckerAcceptAnythingFalse) {
  const std::string proof = proof_of(options());
  Mutator mutator(proof, 7);
  std::map<std::string, ExhaustiveCosts> by_header;
  std::map<checker::Fault, int> rejected;
  int accepted = 0;
  for (int round = 0; round < 600; ++round) {
    const std::string text = round == 0 ? proof : mutator.next();
    const Verdict verdict = check_text(text);
    ASSERT_TRUE(verdict.proof || round > 0) << verdict.message;
    if (!verdict.proof) {
      ASSERT_TRUE(verdict.message.starts_with("line ")) << verdict.message;
      ++rejected[verdict.fault];
      continue;
    }
    ++accepted;
    ExhaustiveCosts& costs = by_header.try_emplace(header_of(text), verdict.proof->game).first->second;
    ASSERT_LE(verdict.proof->bound, costs.of_game()) << text;
    ASSERT_TRUE(round > 0 || verdict.proof->bound == costs.of_game());
    for (const checker::Lemma& lemma : verdict.proof->lemmas) {
      ASSERT_LE(lemma.bound, costs.of(*lemma.set, lemma.depth)) << "line " << lemma.line << " of\n" << text;
    }
  }
  EXPECT_GT(accepted, 10);
  EXPECT_GT(rejected[checker::Fault::false_step], 50);
  EXPECT_GT(rejected[checker::Fault::malformed], 20);
}

// With the exact cost of every part at hand, the checker has all the help there could be to go one too far.
TEST_P(SmallGame, EveryExactCostIsAcceptedAndOneMoreIsNot) {
  const std::string header = header_of(proof_of(options()));
  ExhaustiveCosts costs(check_text(header + "conclude 0\n").proof.value().game);
  const Cost optimum = costs.of_game();
  const Words lemmas = costs.exact_lemmas();
  const std::string body = header + io::join(lemmas, "\n") + "\nconclude ";
  const Verdict exact =
      check_text(body + (optimum == kInfinite ? "infinite" : std::to_string(optimum)) + "\n");
  ASSERT_TRUE(exact.proof) << exact.message;
  if (optimum != kInfinite) {
    EXPECT_FALSE(check_text(body + std::to_string(optimum + 1) + "\n").proof);
  }
  std::mt19937 random(11);
  for (int round = 0; round < 8; ++round) {
    Words raised = lines_of(lemmas[random() % lemmas.size()])[0];
    if (raised[3] == "infinite") continue;
    const Words before(lemmas.begin(), lemmas.begin() + std::stoi(raised[0]));
    raised[0] = "999999";  // after its own true lemma, too
    raised[3] = std::to_string(std::stoi(raised[3]) + 1);
    const Verdict verdict =
        check_text(header + io::join(before, "\n") + "\n" + text_of({raised}) + "conclude 0\n");
    EXPECT_EQ(verdict.fault, checker::Fault::false_step) << text_of({raised});
  }
}

// Without lemmas, a conclusion rests on counting and looking ahead alone.
TEST(Proofs, WhatTheCheckerFindsByItselfIsNeverTooHigh) {
  std::mt19937 random(5);
  int exact = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string header = "bullpen-proof 1\ncodes words\nlength 4\nalphabet abcd\nfeedback " +
                         Words{"bulls-cows", "wordle", "jotto", "bulls"}[round % 4] + "\nguesses " +
                         (round % 5 == 0 ? "consistent\n" : "legal\n");
    std::set<std::string> words;
    for (const std::size_t secrets = 3 + random() % 6; words.size() < 40;) {
      std::string word;
      for (int i = 0; i < 4; ++i) word += "abcd"[random() % (words.size() < secrets && i < 2 ? 2 : 4)];
      if (words.insert(word).second) header += (words.size() <= secrets ? "secret " : "guess ") + word + "\n";
    }
    if (round % 4 == 0) header += "max-guesses " + std::to_string(2 + random() % 2) + "\n";
    const Cost cost = ExhaustiveCosts(check_text(header + "conclude 0\n").proof.value().game).of_game();
    if (cost == kInfinite) continue;
    exact += check_text(header + "conclude " + std::to_string(cost) + "\n").proof ? 1 : 0;
    ASSERT_FALSE(check_text(header + "conclude " + std::to_string(cost + 1) + "\n").proof) << header;
  }
  EXPECT_GT(exact, 500);
}

// The formulas of docs/proofs.md as they are written, with none of the checker's shortcuts.
// It scores with the engine's rule.
class Formulas {
 public:
  explicit Formulas(const checker::Game& game) : game_(game), replies_(game.codes.size()) {
    const engine::Feedback feedback(engine::feedback_kind(game.feedback), static_cast<int>(game.length));
    std::vector<engine::Code> codes(game.codes.size());
    for (Id id = 0; id < codes.size(); ++id) std::ranges::copy(game.codes[id], codes[id].begin());
    std::map<engine::Reply, int> numbers = {{engine::kWin, 0}};
    for (Id guess = 0; guess < codes.size(); ++guess) {
      all_guesses_.push_back(guess);
      replies_[guess].resize(codes.size());
      for (const Id secret : game.secrets) {
        const engine::Reply reply = feedback.score(codes[secret], codes[guess]);
        replies_[guess][secret] = numbers.try_emplace(reply, numbers.size()).first->second;
      }
    }
    reply_count = std::ssize(numbers) - 1;
  }

  std::vector<Set> parts(const Set& set, Id guess) const {
    std::map<int, Set> by_reply;
    for (const Id secret : set) by_reply[replies_[guess][secret]].push_back(secret);
    by_reply.erase(0);
    std::vector<Set> all;
    for (auto& [reply, part] : by_reply) all.push_back(std::move(part));
    return all;
  }

  Cost known(const Set& set, int depth) const {
    Cost ahead = kInfinite;
    for (const Id guess : pool(set)) ahead = std::min(ahead, by_counting(set, depth, guess));
    return tightened(std::max(count(std::ssize(set), depth), ahead), set, depth);
  }

  Cost with_guess(const Set& set, int depth, Id guess) const {
    Cost total = std::ssize(set);
    for (const Set& part : parts(set, guess)) total += known(part, depth - 1);
    return tightened(total, set, depth);
  }

  // The most that a first lemma may state.
  Cost by_cases(const Set& set, int depth) const {
    Cost best = kInfinite;
    for (const Id guess : pool(set)) {
      if (by_counting(set, depth, guess) < best) best = std::min(best, with_guess(set, depth, guess));
    }
    return best;
  }

  const Set& pool(const Set& set) const { return game_.pool == "consistent" ? set : all_guesses_; }

  Cost reply_count;

 private:
  static Cost tightened(Cost bound, const Set& set, int depth) {
    return bound > std::ssize(set) * depth ? kInfinite : bound;
  }

  Cost count(Cost size, int depth) const {
    Cost total = 0;
    for (Cost k = 0, capacity = 0; capacity < size; ++k, capacity = 1 + reply_count * capacity) {
      if (k >= depth) return kInfinite;
      total += size - capacity;
    }
    return total;
  }

  // Infinite for a guess that does not split the set.
  Cost by_counting(const Set& set, int depth, Id guess) const {
    // Plain pointers keep this quick where tests are not optimised.
    int* const sizes = sizes_.data();
    const int* const replies = replies_[guess].data();
    const Id* const end = set.data() + set.size();
    for (const Id* secret = set.data(); secret != end; ++secret) ++sizes[replies[*secret]];
    const Cost whole = std::ssize(set);
    Cost total = whole;
    for (const Id* secret = set.data(); secret != end; ++secret) {
      const int reply = replies[*secret];
      if (reply != 0 && sizes[reply] != 0)
        total += sizes[reply] == whole ? kInfinite : count(sizes[reply], depth - 1);
      sizes[reply] = 0;
    }
    return total;
  }

  const checker::Game& game_;
  Set all_guesses_;
  std::vector<std::vector<int>> replies_;  // by guess and secret
  mutable std::vector<int> sizes_ = std::vector<int>(1 << 16);
};

std::string numeric_game(const std::string& codes, int length, int symbols, const std::string& feedback,
                         const std::string& pool = "legal") {
  return "bullpen-proof 1\ncodes " + codes + "\nlength " + std::to_string(length) + "\nalphabet " +
         std::string("0123456789ABCDEF").substr(0, symbols) + "\nfeedback " + feedback + "\nguesses " + pool +
         "\n";
}

// Half of the words are secrets.
std::string word_game(std::size_t length, const std::string& alphabet, std::size_t count,
                      const std::string& feedback) {
  std::string header = "bullpen-proof 1\ncodes words\nlength " + std::to_string(length) + "\nalphabet " +
                       alphabet + "\nfeedback " + feedback + "\nguesses legal\n";
  std::mt19937 random(3);
  for (std::set<std::string> words; words.size() < count;) {
    std::string word;
    while (word.size() < length) word += alphabet[random() % alphabet.size()];
    if (words.insert(word).second) header += (words.size() <= count / 2 ? "secret " : "guess ") + word + "\n";
  }
  return header;
}

// The text before and after a bound must be accepted with this bound, and with no greater one.
void expect_greatest_bound(Cost bound, const std::string& before, const std::string& after) {
  SCOPED_TRACE(before.substr(before.size() - std::min<std::size_t>(before.size(), 400)) +
               std::to_string(bound));
  EXPECT_EQ(check_text(before + (bound == kInfinite ? "infinite" : std::to_string(bound)) + after).message,
            "");
  if (bound == kInfinite) return;
  EXPECT_EQ(check_text(before + std::to_string(bound + 1) + after).fault, checker::Fault::false_step);
}

// These games are too large for an exhaustive search, as they must be to meet every shortcut: several blocks
// of guesses and of groups, parts of over 255 secrets, and over 256 replies.
class LargerGame : public ::testing::TestWithParam<int> {
 public:
  static inline const Words kHeaders = {
      numeric_game("mastermind", 3, 8, "bulls-cows"), numeric_game("mastermind", 4, 4, "bulls-cows"),
      numeric_game("bulls", 3, 9, "bulls-cows"), numeric_game("bulls", 4, 6, "bulls-cows", "consistent"),
      numeric_game("bulls", 3, 7, "bulls-cows", "any"), numeric_game("mastermind", 3, 7, "jotto"),
      numeric_game("mastermind", 3, 8, "bulls"), numeric_game("mastermind", 4, 4, "wordle"),
      word_game(4, "abcdefgh", 300, "bulls-cows"), word_game(5, "abcdefghij", 400, "wordle"),
      word_game(8, "abcde", 500, "wordle"), word_game(6, "abcde", 300, "wordle"),
      // Here even the best guess leaves a large part.
      numeric_game("mastermind", 2, 16, "bulls-cows"), numeric_game("mastermind", 1, 12, "bulls")};

 protected:
  const std::string header_ = kHeaders[GetParam()];
  const checker::Game game_ = check_text(header_ + "conclude 0\n").proof.value().game;
  const Formulas formulas_{game_};
  std::mt19937 random_{9};
};

TEST_P(LargerGame, AConclusionIsAcceptedJustUpToWhatTheFormulasGive) {
  ASSERT_EQ(std::ssize(game_.table.reply_kinds), formulas_.reply_count + 1);
  for (const int depth : {2, 3, 4, 5, 6, checker::kAnyDepth}) {
    const std::string rest =
        (depth == checker::kAnyDepth ? "" : "max-guesses " + std::to_string(depth) + "\n") + "conclude ";
    expect_greatest_bound(formulas_.known(game_.secrets, depth), header_ + rest, "\n");
    for (const Id first : {Id{0}, game_.secrets[random_() % game_.secrets.size()]}) {
      expect_greatest_bound(formulas_.with_guess(game_.secrets, depth, first),
                            header_ + "first " + game_.text(game_.codes[first]) + "\n" + rest, "\n");
    }
  }
}

TEST_P(LargerGame, ALemmaIsAcceptedJustUpToWhatTheFormulasGive) {
  for (int round = 0; round < 40; ++round) {
    // Secrets that share a reply are hard to tell apart, so that looking ahead matters.
    const std::vector<Set> parts = formulas_.parts(game_.secrets, random_() % game_.codes.size());
    const Set& largest = *std::ranges::max_element(parts, {}, &Set::size);
    Set set;
    std::ranges::sample(round % 3 == 0 ? game_.secrets : largest, std::back_inserter(set), 1 + round,
                        random_);
    const int depth = round % 2 == 0 ? 2 + round / 2 % 3 : checker::kAnyDepth;
    std::string codes;
    for (const Id secret : set) codes += " " + game_.text(game_.codes[secret]);
    expect_greatest_bound(
        formulas_.by_cases(set, depth),
        header_ + "1 cases " + (depth == checker::kAnyDepth ? "any" : std::to_string(depth)) + " ",
        codes + "\nconclude 0\n");
  }
}

INSTANTIATE_TEST_SUITE_P(Proofs, LargerGame,
                         ::testing::Range(0, static_cast<int>(LargerGame::kHeaders.size())));

INSTANTIATE_TEST_SUITE_P(
    Proofs, SmallGame,
    ::testing::Values("--game bulls:2x8", "--game bulls:2x7 --max-guesses 4",
                      "--game bulls:2x7 --max-guesses 5 --no-leading-zero",
                      "--game bulls:2x6 --guesses any --first 00", "--game mastermind:2x6",
                      "--game mastermind:2x6 --max-guesses 4", "--game mastermind:2x7 --guesses consistent",
                      "--game mastermind:2x8 --history 12=0,0 --max-guesses 5 --first 34",
                      "--game mastermind:2x6 --feedback jotto",
                      "--feedback wordle --guesses consistent --words", "--max-guesses 4 --words",
                      "--game mastermind:2x6 --ending known",
                      "--game bulls:2x6 --ending known --guesses consistent --max-guesses 4",
                      "--ending known --table", "--ending known --max-guesses 4 --table",
                      "--ending named --history s0=1 --table", "--guesses legal --table",
                      "--guesses legal --ending known --table"));

}  // namespace
}  // namespace bullpen::testing
