#include <gtest/gtest.h>

#include <filesystem>
#include <iterator>
#include <sstream>

#include "cli/parser.hpp"
#include "commands/invocation.hpp"
#include "io/strings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

struct Example {
  std::string command;
  std::string shown;  // its comment, and the `output` block that follows it
};

// The lines of a page's `sh` blocks that run the programs.
std::vector<Example> examples_of(const std::string& page) {
  std::vector<Example> examples;
  std::string_view fence;
  bool continued = false;
  for (const std::string_view line : io::split(page, '\n')) {
    if (line.starts_with("```")) {
      fence = line;
    } else if (fence == "```output") {
      examples.back().shown.append(line) += '\n';
    } else if (fence == "```sh" && (continued || line.starts_with("bullpen"))) {
      if (!continued) examples.emplace_back();
      examples.back().command.append(line) += '\n';
      if (const std::size_t comment = line.find(" # "); comment != std::string::npos)
        examples.back().shown = line.substr(comment + 3);
      continued = line.ends_with('\\');
    }
  }
  return examples;
}

// The first word of `shown` that is not printed in its turn, or "". Decimals are mostly times, which vary.
std::string first_missing_word(const std::string& shown, const std::string& printed) {
  std::istringstream wanted(shown);
  std::istringstream found(printed);
  const std::istream_iterator<std::string> end;
  for (std::string word; wanted >> word;) {
    const bool is_decimal = std::isdigit(word[0]) != 0 && word.find('.') != std::string::npos;
    if (!is_decimal && std::find(std::istream_iterator<std::string>(found), end, word) == end) return word;
  }
  return "";
}

std::vector<std::string> pages_with_commands() {
  std::vector<std::string> pages = {"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    const bool has_commands =
        entry.path().extension() == ".md" && !examples_of(file_contents(entry.path())).empty();
    if (has_commands) pages.push_back("docs/" + entry.path().filename().string());
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

class Manual : public ::testing::TestWithParam<std::string> {};

// In a scratch folder that looks like the repository's root, so that what the commands write is thrown away.
TEST_P(Manual, ItsExamplesPrintWhatItShows) {
  const std::vector<Example> examples = examples_of(file_contents(source_path(GetParam())));
  ASSERT_FALSE(examples.empty());
  const ScratchFolder folder;
  for (const char* name : {"examples", "piles", "results", "tests"})
    std::filesystem::create_symlink(source_path(name), folder.path(name));
  for (const auto& [command, shown] : examples) {
    const auto run = run_in(folder, command);
    EXPECT_EQ(run.exit_code, 0) << command << run.err;
    EXPECT_EQ(first_missing_word(shown, run.out), "") << command << run.out;
  }
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, ::testing::ValuesIn(pages_with_commands()));

TEST(Results, EveryKeptTreeHasTheTotalThatIsListedForIt) {
  const std::string page = file_contents(source_path("results/README.md"));
  for (const auto& tree : std::filesystem::directory_iterator(source_path("results/trees"))) {
    const std::size_t row = page.find("| `" + tree.path().filename().string());
    ASSERT_NE(row, std::string::npos) << tree.path();
    const std::string_view total = io::split(std::string_view(page).substr(row), '|')[2];
    EXPECT_EQ(bullpen_json(io::join_shell_words({"verify", tree.path()})).at("total").integer(),
              io::parse_integer(io::trim(total)));
  }
}

TEST(Help, EveryCommandShowsExamplesThatParse) {
  for (const cli::Command& command : cli::terminal_commands()) {
    const std::string help = run_bullpen(command.name + " --help").out;
    ASSERT_FALSE(command.examples.empty());
    for (const std::string& example : command.examples) {
      EXPECT_NE(help.find(example), std::string::npos);
      const std::vector<std::string> words = io::split_shell_words(example);
      const cli::CommandLine typed = cli::parse_command_line({words.begin() + 1, words.end()});
      EXPECT_EQ(typed.command, &command) << example;
      EXPECT_NO_THROW(command.check(typed.arguments)) << example;
      if (command.name.ends_with("play") || !typed.terminal.entries.empty()) continue;
      // Claims and sweeps store their commands as words, which must mean what they do at the terminal.
      const commands::Invocation stored = commands::read_invocation({words.begin() + 1, words.end()});
      EXPECT_EQ(stored.command->name, command.name);
      EXPECT_TRUE(stored.arguments.entries == typed.arguments.entries) << example;
    }
  }
}

}  // namespace
}  // namespace bullpen::testing
