#include <gtest/gtest.h>

#include <filesystem>

#include "cli/parser.hpp"
#include "commands/invocation.hpp"
#include "io/strings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

// The lines of a page's `sh` blocks that run the programs.
std::string quick_commands(const std::string& page) {
  std::string script;
  bool inside = false;
  bool continued = false;
  for (const std::string_view line : io::split(page, '\n')) {
    if (line.starts_with("```")) inside = line == "```sh";
    if (!inside || !(continued || line.starts_with("bullpen"))) continue;
    script.append(line) += '\n';
    continued = line.ends_with('\\');
  }
  return script;
}

std::vector<std::string> pages_with_commands() {
  std::vector<std::string> pages = {"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    const bool has_commands =
        entry.path().extension() == ".md" && !quick_commands(file_contents(entry.path())).empty();
    if (has_commands) pages.push_back("docs/" + entry.path().filename().string());
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

class Manual : public ::testing::TestWithParam<std::string> {};

// In a scratch folder that looks like the repository's root, so that what the commands write is thrown away.
TEST_P(Manual, ItsQuickCommandsRun) {
  const std::string commands = quick_commands(file_contents(source_path(GetParam())));
  ASSERT_FALSE(commands.empty());
  const ScratchFolder folder;
  for (const char* name : {"examples", "piles", "results", "tests"})
    std::filesystem::create_symlink(source_path(name), folder.path(name));
  const auto run = io::run_program(
      {"bash", "-exc", "cd \"$0\"; PATH=$1:$PATH\n" + commands, folder.path(), binary_path("")});
  EXPECT_EQ(run.exit_code, 0) << run.err;
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, ::testing::ValuesIn(pages_with_commands()));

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
