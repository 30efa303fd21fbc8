#include "strategies/bots/bot_process.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/strings.hpp"

namespace bullpen::strategies {
namespace {

constexpr std::size_t kMaxLineBytes = 4096;  // blank lines before it included
constexpr double kGraceSeconds = 0.5;

std::string_view first_line(std::string_view text) {
  text = io::trim(text);
  return io::trim(text.substr(0, text.find('\n')));
}

std::size_t end_of_first_line(const std::string& text) {
  return text.find('\n', text.find_first_not_of(" \t\r\n"));
}

}  // namespace

BotProcess::BotProcess(const Bot& bot, const RunControl& control)
    : bot_(bot),
      control_(control),
      child_(bot.command,
             bot.share_errors ? io::ChildProcess::Errors::shown : io::ChildProcess::Errors::end_kept) {}

template <class Done>
bool BotProcess::wait(double seconds, Done done) {
  const double deadline = control_.elapsed_seconds() + seconds;
  while (!done() && unread_.size() <= kMaxLineBytes) {
    control_.throw_if_stopped();
    if (control_.elapsed_seconds() >= deadline) return false;
    // A program's own children can hold its output open after it has gone.
    if (!child_.read(unread_, child_.output_closed() ? 1 : 10) && child_.ending() && !child_.read(unread_, 0))
      break;
  }
  return true;
}

void BotProcess::send(const std::string& line) {
  if (has_answered_) child_.read(unread_, 0);
  if (!io::trim(unread_).empty()) {
    throw BotFault(
        fmt::format("flooded its output: {} followed its last guess unasked; print one line a guess, and "
                    "all else on standard error",
                    io::in_quotes(first_line(unread_))));
  }
  if (child_.write(line + '\n') <= line.size())
    throw BotFault("does not read its input; read one line for each guess");
}

std::string BotProcess::receive() {
  const bool in_time = wait(bot_.timeout_seconds, [&] {
    return end_of_first_line(unread_) != std::string::npos || child_.output_closed();
  });
  if (!in_time) explain_silence();
  const std::size_t end = std::min(end_of_first_line(unread_), unread_.size());
  if (unread_.size() > kMaxLineBytes) {
    throw BotFault(
        fmt::format("flooded its output with over {} bytes at once, from {} on; print one line a guess",
                    kMaxLineBytes, io::in_quotes(first_line(unread_).substr(0, 20))));
  }
  std::string line(first_line(unread_));
  if (line.empty()) explain_end();
  unread_.erase(0, end + 1);
  has_answered_ = true;
  return line;
}

void BotProcess::dismiss(std::string_view last_line, double seconds) {
  if (!last_line.empty()) child_.write(std::string(last_line) + '\n');
  child_.close_input();
  wait(seconds, [&] { return child_.output_closed(); });
}

void BotProcess::explain_end() {
  wait(kGraceSeconds, [] { return false; });
  const std::string ending = child_.ending().value_or("closed its output");
  const std::string mend =
      bot_.protocol == BotProtocol::history
          ? "it must answer every line until its input ends, or else use --bot-protocol contest"
          : "it must play until it wins";
  const bool crashed = child_.ending() && !ending.ends_with("code 0");
  throw BotFault(fmt::format("{}{} before it gave a guess{}{}", crashed ? "crashed: it " : "", ending,
                             crashed ? "" : "; " + mend, last_words()));
}

void BotProcess::explain_silence() {
  const std::string timed_out = fmt::format("timed out after {} s", bot_.timeout_seconds);
  if (!io::trim(unread_).empty()) {
    throw BotFault(fmt::format("{}, having printed {} with no line end; end each guess with a newline",
                               timed_out, io::in_quotes(first_line(unread_))));
  }
  // A bot that only forgot to flush lets its guess out when its input ends. A slow one does so too, however.
  const std::string said = last_words();
  child_.close_input();
  wait(kGraceSeconds, [&] { return child_.output_closed(); });
  if (!io::trim(unread_).empty()) {
    throw BotFault(
        fmt::format("{}, and {} came only once its input was closed; flush after each guess (in Python, "
                    "print(guess, flush=True)), or raise --bot-timeout if it is just slow",
                    timed_out, io::in_quotes(first_line(unread_))));
  }
  throw BotFault(
      fmt::format("{} without a guess; check that it does not hang, does flush and speaks this "
                  "--bot-protocol, or raise --bot-timeout{}",
                  timed_out, said));
}

// The end of a traceback says most.
std::string BotProcess::last_words() const {
  constexpr std::size_t kLines = 3;
  constexpr std::size_t kBytesALine = 200;
  std::vector<std::string> lines;
  for (const std::string_view line : io::split(child_.errors(), '\n')) {
    if (line.find_first_not_of(" \t\r^~") == std::string::npos) continue;
    if (lines.size() == kLines) lines.erase(lines.begin());
    lines.push_back(io::printable(io::trim(line).substr(0, kBytesALine)));
  }
  return lines.empty() ? "" : "; its standard error ends: " + io::join(lines, " | ");
}

}  // namespace bullpen::strategies
