#include <gmock/gmock.h>

#include <filesystem>

#include "io/strings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/proofs.hpp"

namespace bullpen::testing {
namespace {

using checker::Fault;
using ::testing::HasSubstr;

std::string header(const std::string& codes, const std::string& length, const std::string& alphabet,
                   const std::string& pool = "legal", const std::string& leader = "") {
  return "bullpen-proof 1\ncodes " + codes + "\nlength " + length + "\nalphabet " + alphabet + "\n" + leader +
         "feedback bulls-cows\nguesses " + pool + "\n";
}

const std::string kSmall = header("mastermind", "2", "123");  // six lines

void expect_rejection(const std::string& text, Fault fault, const std::string& message) {
  const Verdict verdict = check_text(text);
  EXPECT_EQ(verdict.fault, fault) << text.substr(0, 300);
  EXPECT_THAT(verdict.message, HasSubstr(message));
}

TEST(Checker, ReadsTheStoredSampleOfVersion1) {
  const auto run = run_checker(source_path("tests/data/stored/proof-1.txt") + " --total 103");
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("bulls:2x6, symbols 012345, no repeats\n"));
  EXPECT_THAT(run.out, HasSubstr("no strategy totals less than 103\n"));
}

TEST(Checker, ReadsAProofThatAnEditorHasSaved) {
  std::string text = "\xEF\xBB\xBF# a comment\r\n\r\n";
  for (const char byte : file_contents(source_path("tests/data/stored/proof-1.txt")))
    text += byte == '\n' ? " # note\r\n" : byte == ' ' ? " \t" : std::string(1, byte);
  EXPECT_EQ(check_text(text).proof.value().bound, 103);
}

TEST(Checker, NamesTheLineOfWhatIsMalformed) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "line 1: expected 'bullpen-proof', but the file ends"},
      {"bullpen-proof 3\n", "line 1: expected '1' or '2', not '3'"},
      {std::string("bull\0pen\n", 9), "line 1: a proof is UTF-8 text"},
      {header("mastermind", "16", "12"), "line 3: expected a length from 1 to 15, not '16'"},
      {header("mastermind", "2", "121"), "line 4: expected up to 255 different symbols"},
      {header("bulls", "3", "12"), "line 4: too few symbols"},
      {header("bulls", "2", "12", "hard"), "line 6: expected 'legal' or 'any' or 'consistent', not 'hard'"},
      {header("words", "1", "ab") + "secret a\nguess a\nconclude 1\n", "lists 'a' twice"},
      {kSmall + "clue 11 3,0\nconclude 1\n", "no secret fits"},
      {header("bulls", "2", "123") + "first 11\n", "line 7: expected a guess that may be played"},
      {kSmall, "line 7: expected 'conclude' or a lemma's number, but the file ends"},
      {kSmall + "conclude 2", "line 7: the line has no end"},
      {kSmall + "conclude -1\n", "line 7: expected a bound from 0"},
      {kSmall + "conclude 99999999999999999999\n", "line 7: expected a bound from 0"},
      {kSmall + "conclude 1 2\n", "line 7: expected the end of the line, not '2'"},
      {kSmall + "conclude 1\nconclude 2\n", "line 8: nothing may follow"},
      {kSmall + "1 cases any 5 11 11 12\n", "line 7: expected secrets in ascending order"},
      {kSmall + "1 cases any 5 14\n", "line 7: expected symbols of the alphabet, not '14'"},
      {kSmall + "1 cases 0 5 11\n", "line 7: expected a depth from 1"},
      {kSmall + "1 cases any 0\n", "line 7: expected symbols, but the line ends"},
      {kSmall + "2 cases any 1 11\n2 cases any 1 12\n",
       "line 8: expected 'conclude' or a lemma's number from 3"},
  };
  for (const auto& [text, message] : cases) expect_rejection(text, Fault::malformed, message);
}

TEST(Checker, RejectsEachKindOfFalseStep) {
  const std::string table =
      "bullpen-proof 2\ncodes table\nlength 1\nalphabet abc\nguesses legal\nuntil-known\n"
      "secret a A\nsecret b B\nsecret c C\ncolumn c C x y y\n";
  const std::string pair = "1 cases any 3 11 12\n";
  const std::pair<std::string, std::string> cases[] = {
      {kSmall + "1 cases any 4 11 12\nconclude 1\n",
       "line 7: the bound does not follow: for the guess 11, only 3"},
      {kSmall + "conclude 22\n", "line 7: the conclusion does not follow: only 21"},
      {kSmall + "conclude infinite\n", "line 7: the conclusion does not follow"},
      {kSmall + "1 relabel 1 1 2 123\n", "line 7: there is no earlier lemma 1"},
      {kSmall + pair + "2 relabel 1 1 1 123\n", "line 8: the relabelling is no permutation"},
      {kSmall + pair + "2 relabel 1 1 2 113\n", "line 8: the relabelling is no permutation"},
      {kSmall + "1 cases any 3 11 12 ; 2 1 123\n", "line 7: a symmetry does not map the set onto itself"},
      {kSmall + "clue 33 0,0\n" + pair + "2 relabel 1 1 2 321\n", "line 9: the image of 11 is no secret"},
      {header("bulls", "2", "0123", "legal", "no-leading 0\n") + "1 cases any 1 12\n2 relabel 1 2 1 0123\n",
       "line 9: the relabelling moves the first position"},
      {header("bulls", "2", "0123", "legal", "no-leading 0\n") + "1 cases any 1 12\n2 relabel 1 1 2 3120\n",
       "line 9: the relabelling moves the first position"},
      // The image of the guess c is no guess.
      {header("words", "1", "abcd") + "secret a\nsecret b\nguess c\n1 cases any 1 a\n2 relabel 1 1 badc\n",
       "line 11: the relabelling changes the game"},
      // a and b swap, but the guess c tells only one of them from c.
      {table + "1 cases any 2 a c\n2 relabel 1 1 bac\n", "line 12: the relabelling changes the game"},
      {table + "1 cases any 1 b c\nconclude 0\n", "line 11: the bound does not follow: play is over"},
  };
  for (const auto& [text, message] : cases) expect_rejection(text, Fault::false_step, message);
}

TEST(Checker, UsesALemmaOnlyAfterItsLineAndWithinItsDepth) {
  const std::string game = header("mastermind", "1", "12345");
  const std::string whole = " cases any 15 1 2 3 4 5\n";
  EXPECT_TRUE(check_text(game + "1" + whole + "conclude 15\n").proof);
  // The lemma is true, for two guesses.
  const std::string tight = "1 cases 2 infinite 1 2 3 4 5\n";
  EXPECT_TRUE(check_text(game + "max-guesses 2\n" + tight + "conclude infinite\n").proof);
  expect_rejection(game + "max-guesses 5\n" + tight + "conclude 16\n", Fault::false_step, "line 9");
  expect_rejection(game + tight + "2 relabel 1 1 21345\nconclude 16\n", Fault::false_step, "line 9");

  std::vector<std::string> lines;
  const std::string proof = proof_of("--game bulls:2x8");
  for (const std::string_view line : io::split(io::trim(proof), '\n')) lines.emplace_back(line);
  const std::string root = lines.end()[-2];
  lines.erase(lines.end() - 2);
  for (std::size_t i = 6; i + 1 < lines.size(); ++i) {
    std::vector<std::string> words = io::split_shell_words(lines[i]);
    words[0] += '0';
    if (words[1] == "relabel") words[2] += '0';
    lines[i] = io::join(words, " ");
  }
  lines.insert(lines.begin() + 6, "1" + root.substr(root.find(' ')));
  for (const int threads : {1, 4}) {
    EXPECT_THAT(check_text(io::join(lines, "\n") + "\n", 1 << 28, threads).message,
                HasSubstr("line 7: the bound does not follow"));
  }
}

TEST(Checker, ThreadsLeaveOutNoGuessOfTheLastLemma) {
  // To start with a secret totals 10, and with the one other word 9.
  for (const std::string best : {"ab", "bc", "cd"}) {
    const std::string game =
        "bullpen-proof 1\ncodes words\nlength 2\nalphabet abcd\nfeedback wordle\nguesses legal\n"
        "secret aa\nsecret bb\nsecret cc\nsecret dd\nguess " +
        best + "\n";
    for (const int threads : {1, 2, 3, 4, 7}) {
      EXPECT_TRUE(check_text(game + "1 cases any 9 aa bb cc dd\nconclude 9\n", 1 << 28, threads).proof);
      EXPECT_THAT(check_text(game + "1 cases any 10 aa bb cc dd\nconclude 10\n", 1 << 28, threads).message,
                  HasSubstr("for the guess " + best + ", only 9 is shown"));
    }
  }
}

TEST(Checker, FindsEveryCodeAndNothingElse) {
  std::string many;  // more symbols than a signed byte can count
  for (int i = 0; i < 130; ++i) many += {static_cast<char>(0xD0 + i / 64), static_cast<char>(0x80 + i % 64)};
  const std::string last = many.substr(many.size() - 2);
  const std::string headers[] = {
      header("bulls", "3", "01234"),
      header("bulls", "3", "01234", "legal", "no-leading 2\n"),
      header("bulls", "3", "01234", "any", "no-leading 0\n"),
      header("mastermind", "3", "01234", "consistent", "no-leading 0\n"),
      header("bulls", "2", many, "legal", "no-leading \xD0\x85\n") + "clue \xD0\x80" + last + " 0,2\n",
      header("words", "2", "abc") + "secret ca\nsecret ab\nguess bb\n"};
  for (const std::string& text : headers) {
    const checker::Game game = check_text(text + "conclude 1\n").proof.value().game;
    const std::size_t symbols = game.alphabet.size();
    std::size_t strings = 1;
    for (std::size_t i = 0; i < game.length; ++i) strings *= symbols;
    std::size_t found = 0;
    for (std::size_t number = 0; number < strings; ++number) {
      checker::Code code;
      for (std::size_t rest = number; code.size() < game.length; rest /= symbols)
        code += static_cast<char>(rest % symbols);
      if (const auto id = game.find(code)) {
        ASSERT_EQ(game.codes.at(*id), code) << text;
        ++found;
      }
    }
    EXPECT_EQ(found, game.codes.size()) << text;
  }
}

TEST(Checker, KeepsToItsLimits) {
  expect_rejection(kSmall + std::string(checker::kMaxLineBytes + 1, '1'), Fault::too_large,
                   "line 7: the line is");
  expect_rejection(header("mastermind", "15", "0123456789"), Fault::too_large, "over 4194304 codes");
  expect_rejection(header("mastermind", "5", "0123456789"), Fault::too_large, "over 65535 secrets");
  expect_rejection(header("mastermind", "5", "01234567"), Fault::too_large, "raise --memory");
  std::string many = kSmall + "1 cases any 3 11 12\n";
  for (int i = 2; i < 5000; ++i) many += std::to_string(i) + " relabel 1 1 2 123\n";
  EXPECT_EQ(check_text(many, 1 << 20).fault, Fault::too_large);
}

TEST(Checker, HasAnExitCodeForEachOutcome) {
  const ScratchFolder folder;
  const std::string good = folder.write("good", kSmall + "conclude 21\n");
  const std::pair<std::string, int> cases[] = {
      {good, 0},
      {good + " --total 21 --threads=3", 0},
      {"--total=20 " + good, 0},
      {good + " --total 22", 1},
      {good + " --infeasible", 1},
      {folder.write("false", kSmall + "conclude 22\n") + " --total 21", 1},
      {folder.write("cut", kSmall), 2},
      {folder.path("missing"), 2},
      {folder.path(), 2},
      {good + " --total", 2},
      {good + " --total 2x", 2},
      {good + " --total 22 --total 21", 2},
      {good + " --totals 2", 2},
      {good + " " + good, 2},
      {"", 2},
      {folder.write("large", header("mastermind", "4", "123456")) + " --memory 1", 3},
      {"--help", 0},
      {"--version", 0}};
  for (const auto& [line, code] : cases) {
    const auto run = run_checker(line);
    EXPECT_EQ(run.exit_code, code) << line;
    EXPECT_EQ(std::count(run.err.begin(), run.err.end(), '\n'), code == 0 ? 0 : 1) << run.err;
  }
}

TEST(Checker, IncludesNothingFromTheProject) {
  int includes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("checker"))) {
    const std::string text = file_contents(entry.path());
    for (const std::string_view line : io::split(text, '\n')) {
      if (!line.starts_with("#include")) continue;
      ++includes;
      const bool is_own = line == "#include \"checker.hpp\"" || line == "#include \"counting.hpp\"";
      EXPECT_TRUE(is_own || (line.ends_with('>') && line.find('/') == line.npos)) << line;
    }
  }
  EXPECT_GT(includes, 0);
}

}  // namespace
}  // namespace bullpen::testing
