#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace bullpen {

// The base of every error that the libraries throw on purpose. Its text is one sentence for the user:
// the cause, the place and the mend.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  template <class First, class... Rest>
  Error(fmt::format_string<First, Rest...> text, First&& first, Rest&&... rest)
      : runtime_error(fmt::format(text, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

// An option, a file or a path that cannot be used as given.
class InputError : public Error {
 public:
  using Error::Error;
};

// A check, a bot or an outside program did not do its job.
class Failure : public Error {
 public:
  using Error::Error;
};

enum class StopCause { signal, time, memory, positions, tries, other };

// A limit or a signal ended the work. It is thrown where there is no answer yet, and is a part of an answer
// that is partial.
class Stopped : public Error {
 public:
  explicit Stopped(const std::string& message, StopCause cause = StopCause::other)
      : Error(message), cause_(cause) {}

  StopCause cause() const { return cause_; }
  Stopped followed_by(const std::string& more) const { return Stopped(what() + more, cause_); }

 private:
  StopCause cause_;
};

}  // namespace bullpen
