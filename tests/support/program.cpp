#include "tests/support/program.hpp"

#include <algorithm>

#include "io/strings.hpp"
#include "output/json.hpp"
#include "tests/support/paths.hpp"

void bullpen::output::PrintTo(const Value& value, std::ostream* stream) { *stream << to_json(value); }

namespace bullpen::testing {

io::ProgramOutput run_bullpen(const std::string& line, std::string_view input) {
  std::vector<std::string> words = io::split_shell_words(line);
  words.insert(words.begin(), binary_path("bullpen"));
  return io::run_program(words, input);
}

io::ProgramOutput run_in(const ScratchFolder& folder, const std::string& script) {
  return io::run_program(
      {"bash", "-c", "cd \"$0\"; PATH=$1:$PATH\n" + script, folder.path(), binary_path("")});
}

output::Value bullpen_json(const std::string& line, int exit_code) {
  const io::ProgramOutput run = run_bullpen("--format json --quiet " + line);
  EXPECT_EQ(run.exit_code, exit_code) << "bullpen " << line << "\n" << run.err;
  return output::parse_json(run.out, "the output of bullpen " + line);
}

::testing::AssertionResult is_refused(const std::string& line, std::string_view cause) {
  const io::ProgramOutput run = run_bullpen("--quiet " + line);
  const bool one_line = std::count(run.err.begin(), run.err.end(), '\n') == 1;
  if (run.exit_code == 2 && run.out.empty() && one_line && run.err.find(cause) != std::string::npos) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "exit code " << run.exit_code << "\n" << run.out << run.err;
}

}  // namespace bullpen::testing
