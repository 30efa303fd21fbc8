// Bytes into lines and words.
#include <charconv>

#include "checker.hpp"

namespace bullpen::checker {

Reader::Reader(std::function<int()> next_byte, std::int64_t memory_bytes)
    : next_byte_(std::move(next_byte)), memory_left_(memory_bytes) {
  next_line();
}

bool Reader::read_line(std::string& text) {
  ++line_;
  text.clear();
  for (int byte = next_byte_(); byte != '\n'; byte = next_byte_()) {
    if (byte < -1) reject("the file is damaged or cannot be read");
    if (byte == -1 && text.empty()) return false;
    if (byte == -1) reject("the line has no end, so the file may be cut short");
    if (byte == '\t' || byte == '\r') byte = ' ';
    if (byte < ' ' || byte == 0x7F) reject("a proof is UTF-8 text without control characters");
    if (text.size() == kMaxLineBytes) reject("the line is longer than 64 MB", Fault::too_large);
    text += static_cast<char>(byte);
  }
  if (line_ == 1 && text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return true;
}

void Reader::next_line() {
  if (!at_line_end()) {
    ++at_;
    reject_word("the end of the line");
  }
  words_.clear();
  at_ = 0;
  for (std::string text; words_.empty() && read_line(text);) {
    text.resize(std::min(text.size(), text.find('#')));
    for (std::size_t start = 0, end = 0; (start = text.find_first_not_of(' ', end)) != std::string::npos;) {
      end = text.find(' ', start);
      words_.push_back(text.substr(start, end - start));
    }
  }
}

bool Reader::accept(const std::string& word) {
  if (at_line_end() || words_[at_] != word) return false;
  ++at_;
  return true;
}

std::string Reader::word(const std::string& what) {
  if (at_line_end()) reject("expected " + what + ", but the " + (at_file_end() ? "file" : "line") + " ends");
  return words_[at_++];
}

std::string Reader::one_of(const std::vector<std::string>& words) {
  std::string wanted;
  for (const std::string& choice : words) wanted += (wanted.empty() ? "'" : " or '") + choice + "'";
  std::string found = word(wanted);
  if (std::find(words.begin(), words.end(), found) == words.end()) reject_word(wanted);
  return found;
}

std::int64_t Reader::number(const std::string& what, std::int64_t least, std::int64_t most) {
  const std::string text = word(what);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
    reject_word(what + " from " + std::to_string(least) + " to " + std::to_string(most));
  return value;
}

void Reader::reserve(std::size_t bytes) {
  memory_left_ -= static_cast<std::int64_t>(bytes);
  if (memory_left_ < 0) reject("the proof needs more memory than allowed; raise --memory", Fault::too_large);
}

void Reader::reject(const std::string& text, Fault fault) const { throw Rejection(fault, line_, text); }

void Reader::reject_word(const std::string& wanted) const {
  const std::string& found = words_[at_ - 1];
  reject("expected " + wanted + ", not '" + (found.size() > 64 ? "..." : found) + "'");
}

}  // namespace bullpen::checker
