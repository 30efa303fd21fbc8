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

// Fills `text` as far as the bytes are valid, and says whether all of them are.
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

std::string read_bytes(const std::string& path, std::size_t max_bytes, const RunControl& control) {
  const auto unreadable = [&] {
    return InputError("cannot read {}: {}; check the path", in_quotes(path), std::strerror(errno));
  };
  // Without blocking, so that a silent pipe cannot outlast a time limit.
  int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) throw unreadable();
  const std::unique_ptr<int, void (*)(int*)> closer(&descriptor, [](int* opened) { close(*opened); });
  std::string bytes;
  char block[1 << 16];
  while (true) {
    if (pollfd input{descriptor, POLLIN, 0}; poll(&input, 1, 100) <= 0) {
      control.throw_if_stopped();
      continue;
    }
    const ssize_t count = read(descriptor, block, sizeof block);
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw unreadable();
    bytes.append(block, std::max<ssize_t>(count, 0));
    if (bytes.size() > max_bytes) {
      throw TooLarge("{} is larger than the {} allowed for this kind of file; check the path",
                     in_quotes(path), describe_bytes(max_bytes));
    }
    // A pipe that never pauses for long must not outlast the limit either.
    if (count < std::ssize(block) && std::ssize(bytes) > count) control.throw_if_stopped();
  }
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
  const bool is_valid = convert(bytes, used, text);
  const std::size_t zero = text.find('\0');
  if (is_valid && zero == std::string::npos) return with_plain_lines(text);
  throw InputError(
      "{}:{}: this line is not {} text; save the file as UTF-8{}", source,
      std::ranges::count(with_plain_lines(std::string_view(text).substr(0, zero)), '\n') + 1, used,
      marked != nullptr || encoding == nullptr ? ""
                                               : ", or name its encoding with --encoding, such as CP1251");
}

}  // namespace bullpen::io
