#include "io/text_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <poll.h>
#include <uchardet.h>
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

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// "" unless the bytes are Unicode. uchardet is not asked about this, for it takes short UTF-8 for a code
// page.
std::string unicode_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.starts_with(kByteOrderMark)) return "UTF-8";

  if (is_ascii(bytes) && bytes.find('\0') == std::string::npos) return "UTF-8";
  std::size_t zeros[2] = {0, 0};
  std::size_t high = 0;
  const auto is_high = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]) >= 0x80; };
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    zeros[i % 2] += bytes[i] == 0;
    high += is_high(i);
  }
  // Without a mark, UTF-16 shows in the zero half of its line ends and ASCII characters.
  if (bytes.size() % 2 == 0 && std::max(zeros[0], zeros[1]) * 64 > bytes.size()) {
    if (zeros[0] * 8 < zeros[1]) return "UTF-16LE";
    if (zeros[1] * 8 < zeros[0]) return "UTF-16BE";
  }
  // UTF-8 with a few damaged bytes is still UTF-8: reading it as a code page would garble every word.
  return count_invalid_utf8(bytes) * 10 <= high ? "UTF-8" : "";
}

// "" if it has no idea.
std::string guess_code_page(std::string_view bytes) {
  constexpr std::size_t kSampleBytes = 1 << 20;
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), std::min(bytes.size(), kSampleBytes));
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

[[noreturn]] void refuse(std::string_view source, std::string_view good_part, std::string_view cause) {
  throw InputError(fmt::format("{}:{}: {}; save the file as UTF-8 text, or give --encoding", source,
                               std::count(good_part.begin(), good_part.end(), '\n') + 1, cause));
}

std::string to_utf8(std::string_view bytes, const std::string& encoding, std::string_view source) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    refuse(source, "", fmt::format("this system cannot read {}", encoding));
  }
  std::string text(bytes.size() * 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  if (in_left > 0) refuse(source, text, fmt::format("these bytes are not valid {}", encoding));
  return text;
}

// Byte-order marks also start inner lines where files were joined; ^Z ends files from old editors.
std::string with_plain_lines(std::string_view text) {
  if (text.ends_with('\x1A')) text.remove_suffix(1);
  if (text.find('\r') == std::string::npos && text.find(kByteOrderMark) == std::string::npos)
    return std::string(text);
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((plain.empty() || plain.back() == '\n') && text.substr(i).starts_with(kByteOrderMark)) {
      i += kByteOrderMark.size() - 1;
    } else if (text[i] != '\r') {
      plain += text[i];
    } else if (!text.substr(i + 1).starts_with('\n') && !text.substr(i + 1).starts_with("\r\n")) {
      plain += '\n';
    }
  }
  return plain;
}

}  // namespace

std::string read_bytes(const std::string& path, std::size_t max_bytes, const RunControl& control) {
  const auto unreadable = [&] {
    return InputError(
        fmt::format("cannot read {}: {}; check the path", in_quotes(path), std::strerror(errno)));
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
      throw TooLarge(fmt::format("{} is larger than the {} allowed for this kind of file; check the path",
                                 in_quotes(path), describe_bytes(max_bytes)));
    }
    // A pipe that never pauses for long must not outlast the limit either.
    if (count < std::ssize(block) && std::ssize(bytes) > count) control.throw_if_stopped();
  }
}

bool is_known_encoding(const std::string& name) {
  iconv_t converter = iconv_open("UTF-8", name.c_str());
  return reinterpret_cast<std::intptr_t>(converter) != -1 && iconv_close(converter) == 0 && !name.empty();
}

DecodedText decode_text(std::string_view bytes, std::string_view source, const std::string& given) {
  std::string encoding = unicode_encoding(bytes);
  const bool ready = encoding == "UTF-8" && count_invalid_utf8(bytes) == 0;
  // One run may read a tree in UTF-8 and its words in a code page, so sound Unicode is never overruled.
  if (!given.empty() && !ready && (encoding.empty() || encoding == "UTF-8")) encoding = given;
  const bool is_guess = encoding.empty();
  if (is_guess) encoding = guess_code_page(bytes);
  if (encoding.empty()) refuse(source, "", "this is not UTF-8, and its code page is unclear");
  std::string text = ready ? with_plain_lines(bytes) : with_plain_lines(to_utf8(bytes, encoding, source));
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    refuse(source, std::string_view(text).substr(0, zero), "there is a zero byte, so this is not text");
  }
  if (count_invalid_utf8(text) > 0) refuse(source, "", "some bytes are not valid UTF-8");
  return {std::move(text), encoding, is_guess};
}

}  // namespace bullpen::io
