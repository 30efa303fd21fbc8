#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "cli/help.hpp"
#include "cli/parser.hpp"
#include "cli/play/play.hpp"
#include "cli/progress_line.hpp"
#include "commands/build_info.hpp"
#include "commands/run.hpp"
#include "io/strings.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::cli {
namespace {

using commands::ExitCode;
using commands::Result;

enum class Format { table, json, csv, markdown, latex };

std::atomic<bool> interrupted{false};

void handle_signals() {
  // Without SA_RESTART, so that a command that waits for input wakes up.
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted.store(true); };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // A closed pipe and a file-size limit become write errors. Unlike SIG_IGN, children do not inherit this.
  action.sa_handler = [](int) {};
  sigaction(SIGPIPE, &action, nullptr);
  sigaction(SIGXFSZ, &action, nullptr);
}

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Failure(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
  }
}

ExitCode complain(const std::string& message, ExitCode code) {
  std::fputs(("bullpen: " + io::printable(message) + '\n').c_str(), stderr);
  return code;
}

std::string render(const Result& result, Format format) {
  if (format == Format::json) return output::to_json(result.json()) + '\n';
  if (format == Format::csv) return output::to_csv(result.document(commands::Reader::program));
  if (format == Format::latex) return output::to_latex(result.document());
  return (format == Format::markdown ? output::to_markdown : output::to_aligned_text)(result.document());
}

Result execute(const CommandLine& line, Format format) {
  ProgressLine progress;
  commands::FrontEnd front_end{.interrupt = &interrupted};
  if (!line.terminal.has("quiet"))
    front_end.on_progress = [&](const std::string& text) { progress.show(text); };
  // In any other format than the table, standard output holds the result alone.
  for (const auto make : {play_command, pile_play_command}) {
    const commands::Command aside = make(Dialogue::on_errors);
    if (aside.name == line.command->name && format != Format::table)
      return commands::run_command(aside, line.arguments, front_end);
  }
  return commands::run_command(*line.command, line.arguments, front_end);
}

ExitCode run(std::vector<std::string> words) {
  const CommandLine line = parse_command_line(std::move(words));
  if (line.terminal.has("version")) {
    const output::Record build = commands::build_info();
    print(fmt::format("bullpen {} ({}, {})\n", build.at("version").text(), build.at("compiler").text(),
                      build.at("simd").text()));
    return ExitCode::answered;
  }
  if (line.terminal.has("help")) {
    print(line.command != nullptr ? command_help(*line.command) : program_help());
    return ExitCode::answered;
  }
  const auto format =
      static_cast<Format>(line.terminal.choice("format", {"table", "json", "csv", "markdown", "latex"}));
  const Result result = execute(line, format);
  print(render(result, format));
  for (const std::string& message : result.messages) complain(message, result.exit_code);
  return result.exit_code;
}

ExitCode run_and_report_errors(std::vector<std::string> words) {
  try {
    return run(std::move(words));
  } catch (const InputError& error) {
    return complain(error.what(), ExitCode::bad_input);
  } catch (const Stopped& error) {
    return complain(error.what(), ExitCode::stopped);
  } catch (const Failure& error) {
    return complain(error.what(), ExitCode::failed);
  } catch (const std::bad_alloc&) {
    return complain("the machine ran out of memory; set a lower --memory or solve a smaller game",
                    ExitCode::stopped);
  } catch (const std::exception& error) {
    return complain(fmt::format("internal error: {}; please report it", error.what()), ExitCode::failed);
  }
}

}  // namespace
}  // namespace bullpen::cli

int main(int argc, char** argv) {
  bullpen::cli::handle_signals();
  return static_cast<int>(bullpen::cli::run_and_report_errors({argv + 1, argv + argc}));
}
