#include "io/text_file.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>

#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::io {
namespace {

using namespace std::string_view_literals;

const char* marked_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  return bytes.starts_with(kByteOrderMark) ? "UTF-8" : nullptr;
}

// Fills `text` as far as the bytes are text, which a zero is not, and says whether all of them are.
bool convert(std::string_view bytes, const char* encoding, std::string& text) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError("this system cannot read the encoding " + in_quotes(encoding));
  text.resize(encoding == "UTF-8"sv ? bytes.size() : 4 * bytes.size());
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  // Some converters hold a letter back, in case an accent follows it.
  iconv(converter, nullptr, nullptr, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    text.resize(zero);
    return false;
  }
  return in_left == 0 && count_invalid_utf8(text) == 0;
}

// Byte-order marks also start inner lines where files were joined; ^Z ends files from old editors.
std::string with_plain_lines(std::string_view text) {
  if (text.ends_with('\x1A')) text.remove_suffix(1);
  if (text.find('\r') == std::string::npos && text.find(kByteOrderMark) == std::string::npos)
    return std::string(text);
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t line_feed = 0, next = 0; next < text.size();) {
    while (text.substr(next).starts_with(kByteOrderMark)) next += kByteOrderMark.size();
    if (line_feed <= next) line_feed = std::min(text.find('\n', next), text.size());
    const std::size_t end = std::min(text.substr(0, line_feed).find('\r', next), line_feed);
    plain += text.substr(next, end - next);
    if (end < text.size()) plain += '\n';
    // "\r\n" is one line end, and so is "\r\r\n".
    const std::string_view rest = text.substr(end);
    next = end + (rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1);
  }
  return plain;
}

}  // namespace

void for_each_block(const std::string& path, const RunControl& control,
                    const std::function<void(std::string_view)>& visit) {
  const auto unreadable = [&] {
    return InputError("cannot read {}: {}; check the path", in_quotes(path), std::strerror(errno));
  };
  // Without blocking, so that a silent pipe cannot outlast a time limit.
  int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) throw unreadable();
  const std::unique_ptr<int, void (*)(int*)> closer(&descriptor, [](int* opened) { close(*opened); });
  char block[1 << 16];
  for (bool is_first = true;; is_first = false) {
    if (pollfd input{descriptor, POLLIN, 0}; poll(&input, 1, 100) <= 0) {
      control.throw_if_stopped();
      continue;
    }
    const ssize_t count = read(descriptor, block, sizeof block);
    if (count == 0) return;
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw unreadable();
    visit({block, static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
    // A pipe that never pauses for long must not outlast the limit either.
    if (count < std::ssize(block) && !is_first) control.throw_if_stopped();
  }
}

std::string read_bytes(const std::string& path, std::size_t max_bytes, const RunControl& control) {
  std::string bytes;
  for_each_block(path, control, [&](std::string_view block) {
    if (bytes.append(block).size() <= max_bytes) return;
    throw TooLarge("{} is larger than the {} allowed for this kind of file; check the path", in_quotes(path),
                   describe_bytes(max_bytes));
  });
  return bytes;
}

bool is_known_encoding(const std::string& name) {
  iconv_t converter = iconv_open("UTF-8", name.c_str());
  return reinterpret_cast<std::intptr_t>(converter) != -1 && iconv_close(converter) == 0 && !name.empty();
}

std::string decode_text(std::string_view bytes, std::string_view source, const char* encoding) {
  // The first is the signature of .xlsx and .ods, and the second that of .xls.
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0\xA1\xB1")) {
    throw InputError("{} is a workbook or another packed document, not text; save its sheet as CSV in UTF-8",
                     source);
  }
  const char* const marked = marked_encoding(bytes);
  const char* const used = marked != nullptr ? marked : encoding != nullptr ? encoding : "UTF-8";
  std::string text;
  if (convert(bytes, used, text)) return with_plain_lines(text);
  throw InputError("{}:{}: this line is not {} text; save the file as UTF-8{}", source,
                   std::ranges::count(with_plain_lines(text), '\n') + 1, used,
                   marked != nullptr || encoding == nullptr
                       ? ""
                       : ", or name its encoding with --encoding, such as CP1251");
}

// Where a character takes several bytes, as in UTF-16, a byte 10 need not end a line. Such a file has zeros
// at its start, or a mark, and is decoded whole.
void LineReader::add(std::string_view bytes) {
  constexpr std::size_t kStartBytes = 16;
  constexpr std::size_t kMostBytesAtOnce = std::size_t{256} << 20;
  const std::size_t last_end = bytes.rfind('\n');
  held_ += bytes;
  if (!is_cut_) {
    if (held_.starts_with(kByteOrderMark)) encoding_ = "UTF-8";
    const bool is_wide = marked_encoding(held_) != nullptr && !held_.starts_with(kByteOrderMark);
    is_cut_ = held_.size() >= kStartBytes && held_.substr(0, kStartBytes).find('\0') == std::string::npos &&
              !is_wide;
  }
  if (is_cut_ && last_end != std::string::npos) {
    const std::size_t length = held_.size() - bytes.size() + last_end + 1;
    visit_lines({held_.data(), length});
    held_.erase(0, length);
  }
  if (held_.size() <= kMostBytesAtOnce) return;
  throw TooLarge("{} has a line of over {}, or is that large and not in UTF-8; check the path",
                 in_quotes(source_), describe_bytes(kMostBytesAtOnce));
}

// Only the file's start can hold a mark that names its encoding: further on, the bytes of one may be letters.
void LineReader::visit_lines(std::string_view bytes) {
  const auto visit_each = [&](std::string text) {
    if (text.ends_with('\n')) text.pop_back();
    for (const std::string_view line : split(text, '\n')) visit_(line, nullptr);
  };
  if (!is_cut_) {
    visit_each(decode_text(bytes, source_, encoding_.c_str()));
  } else if (std::string text; convert(bytes, encoding_.c_str(), text)) {
    visit_each(with_plain_lines(text));
  } else if (bytes.find('\n') < bytes.size() - 1) {
    // Only the lines that are at fault are lost.
    for (std::size_t length = 0; !bytes.empty(); bytes.remove_prefix(length))
      visit_lines(bytes.substr(0, length = std::min(bytes.find('\n'), bytes.size() - 1) + 1));
  } else {
    const std::string fault = fmt::format(
        "this line is not {} text; save the file as UTF-8, or name its encoding with --encoding", encoding_);
    visit_("", fault.c_str());
  }
}

}  // namespace bullpen::io
