#include "python/job.hpp"

#include <cstring>
#include <utility>

#include "commands/run.hpp"
#include "runtime/errors.hpp"

namespace bullpen::python {

Job::~Job() {
  stop();
  if (thread_) pthread_join(*thread_, nullptr);
}

void Job::start() {
  // The deepest game needs more stack than some systems give a thread, and std::thread cannot ask for it.
  constexpr std::size_t kStackBytes = std::size_t{16} << 20;
  const std::lock_guard lock(mutex_);
  if (thread_) throw Failure("a job runs only once");
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto run_job = [](void* job) -> void* {
    static_cast<Job*>(job)->run();
    return nullptr;
  };
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run_job, this);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw Failure(std::string("cannot start a thread: ") + std::strerror(error));
  thread_ = thread;
  is_running_ = true;
}

void Job::run() {
  const auto note_progress = [this](const std::string& text) {
    const std::lock_guard lock(mutex_);
    progress_ = text;
  };
  commands::Result result;
  std::exception_ptr error;
  try {
    result = commands::run_command(command_, arguments, {&stopped_, note_progress});
  } catch (...) {
    error = std::current_exception();
  }
  const std::lock_guard lock(mutex_);
  result_ = std::move(result);
  error_ = error;
  is_running_ = false;
  changed_.notify_all();
}

void Job::stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  question_ = nullptr;
  changed_.notify_all();
}

void Job::wait(double seconds) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return question_ || !is_running_; });
}

bool Job::is_running() {
  const std::lock_guard lock(mutex_);
  return is_running_;
}

std::string Job::progress() {
  const std::lock_guard lock(mutex_);
  return progress_;
}

std::shared_ptr<Question> Job::question() {
  const std::lock_guard lock(mutex_);
  return question_;
}

void Job::answer(Answer answer) {
  const std::lock_guard lock(mutex_);
  answer_ = std::move(answer);
  question_ = nullptr;
  changed_.notify_all();
}

Answer Job::ask(std::shared_ptr<Question> question) {
  std::unique_lock lock(mutex_);
  if (!stopped_) question_ = std::move(question);
  changed_.notify_all();
  changed_.wait(lock, [&] { return !question_; });
  if (stopped_) throw Stopped("stopped while a function was choosing a guess");
  return answer_;
}

commands::Result Job::take_result() {
  // oneTBB's workers cannot be ended for a fork while a thread that has used them lives.
  if (thread_) pthread_join(*std::exchange(thread_, std::nullopt), nullptr);
  const std::lock_guard lock(mutex_);
  if (error_) std::rethrow_exception(error_);
  return std::move(result_);
}

}  // namespace bullpen::python
