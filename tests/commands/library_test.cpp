#include <gmock/gmock.h>

#include "bullpen/commands.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::commands {
namespace {

using testing::bullpen_json;
using testing::file_contents;
using ::testing::HasSubstr;
using testing::ScratchFolder;
using ::testing::ThrowsMessage;

const std::vector<std::string> kWords = {"crane", "crate", "trace", "slate", "plate", "grape"};

TEST(Library, GivesWhatTheProgramPrints) {
  for (const char* line :
       {"optimal --game mastermind:3x4 --feedback bulls", "score 4271 1234", "suggest --game bulls:3x6",
        "pile ask exam-two-piles --explain", "pile tree overshoot --start 9", "pile grundy --octal=0.77"}) {
    const output::Value printed = bullpen_json(line);
    output::Record returned = run_line(line).json();
    returned.set("stats", printed.at("stats"));
    EXPECT_EQ(output::parse_json(output::to_json(returned), line), printed);
  }
}

TEST(Library, TakesWordsRulesAndTreesFromMemory) {
  const ScratchFolder folder;
  Arguments words = {{"feedback", "wordle"}};
  words.add_words("words", kWords);
  const Result best = run_command("optimal", words);
  const std::string list = folder.write("words.txt", "crane\ncrate\ntrace\nslate\nplate\ngrape\n");
  const output::Value from_file = bullpen_json("optimal --feedback wordle --words " + list);
  EXPECT_EQ(best.fields.at("total"), from_file.at("total"));
  EXPECT_EQ(best.rules.at("word_hash"), from_file.at("rules").at("word_hash"));

  best.trees.at(0).save(folder.path("tree.txt"));
  Arguments tree = {{"TREE", "my tree"}};
  tree.in_memory = words.in_memory;
  tree.in_memory["my tree"] = file_contents(folder.path("tree.txt"));
  EXPECT_TRUE(*run_command("verify", tree).trees.at(0).root == *best.trees[0].root);

  Arguments rules = {{"FILE", "mine"}};
  rules.in_memory["mine"] = "piles = ['x']\n[[move]]\neach = 'x - 1'\n[[move]]\neach = 'x - 2'\n";
  EXPECT_EQ(run_command("pile grundy", rules).fields.at("period"), 3);
}

TEST(Library, ASweepsJobsSeeWhatIsInMemory) {
  Arguments sweep = {{"param", "f=wordle,jotto"}};
  for (const char* word : {"optimal", "--words", "mine", "--feedback", "{f}"})
    sweep.entries.push_back({"COMMAND", word});
  sweep.in_memory["mine"] = "cat\ncot\ndog\n";
  const Result swept = run_command("sweep", sweep);
  EXPECT_EQ(*output::find_path(swept.fields, "rows.1.result.total", output::Prefer::place), 5);
}

TEST(Library, ResultsCarryTheirTrees) {
  const Result compared = run_line("compare --game bulls:3x6 --strategy knuth,simple");
  ASSERT_EQ(compared.trees.size(), 2U);
  for (const Tree& tree : compared.trees) {
    std::int64_t total = 0;
    for (const engine::CodeId secret : tree.game->secrets()) {
      const std::vector<std::string> guesses = tree.path(tree.game->text(secret));
      EXPECT_EQ(guesses.back(), tree.game->text(secret));
      total += std::ssize(guesses);
    }
    EXPECT_EQ(
        *output::find_path(compared.fields, "strategies." + tree.name + ".total", output::Prefer::label),
        total);
  }
  EXPECT_THROW(run_line("suggest --history 0123=0,0").trees.at(0).path("0123"), InputError);
}

TEST(Library, ResultsCarryTheReportsThatTheProgramWrites) {
  const ScratchFolder folder;
  const auto expect_same = [&](const std::string& line, const std::string& option, const std::string& file,
                               const std::string& name) {
    bullpen_json(line + " " + option);
    EXPECT_EQ(run_line(line).report(name), file_contents(folder.path(file))) << line;
  };
  expect_same("pile solve wythoff --set N=20", "--report " + folder.path("a.html"), "a.html", "");
  expect_same("pile grundy --octal 0.77", "--report " + folder.path("b.html"), "b.html", "");
  expect_same("pile tree overshoot --start 9", "--out " + folder.path("c.svg"), "c.svg", "tree.svg");
  expect_same("pile variants exam-two-piles --vary N=60..90 --count 2", "--out " + folder.path("d"),
              "d/key.html", "key.html");
  EXPECT_THAT(run_line("compare --game bulls:3x5").report(), HasSubstr("Duels"));
  EXPECT_THROW(run_line("score 12 21").report(), InputError);
}

TEST(Library, ChecksOptionsAndGuardsFiles) {
  const ScratchFolder folder;
  const std::string list = folder.write("words.txt", "cat\ndog\n");
  const auto refuses = [](const char* name, const Arguments& arguments, const char* cause) {
    EXPECT_THAT([&] { run_command(name, arguments); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses("optimal", {{"gane", "bulls"}}, "did you mean '--game'");
  refuses("optimal", {{"format", "json"}}, "no option '--format'");
  refuses("optimal", {{"width", "1"}, {"width", "2"}}, "twice");
  refuses("optimal", {{"no-leading-zero", "false"}}, "takes no value");
  refuses("verify", {}, "needs TREE");
  refuses("optimal", {{"words", list}, {"save-tree", list}}, "would overwrite");
  refuses("pile", {}, "second word");
}

TEST(Library, StopsWhenItsFrontEndSaysSo) {
  std::atomic<bool> stop{false};
  const Result result =
      run_line("optimal --game bulls:4x11", {&stop, [&](const std::string&) { stop = true; }});
  EXPECT_EQ(result.exit_code, ExitCode::stopped);
  EXPECT_TRUE(result.partial);
}

}  // namespace
}  // namespace bullpen::commands
