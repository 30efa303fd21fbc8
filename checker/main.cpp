#include <zlib.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>

#include "checker.hpp"

namespace bullpen::checker {
namespace {

constexpr const char* kHelp = R"(Usage: bullpen-check PROOF [options]
Checks a proof written by 'bullpen optimal --proof', plain or gzipped, and prints what it proves.

  --total N      succeed only if it shows that no strategy totals less than N
  --infeasible   succeed only if it shows that no strategy keeps to its limit on guesses
  --threads N    default: every core
  --memory MB    the most that the game and the lemmas may take (default: 4096)
  --version      the version of the proof format that it reads

Exit code: 0 proved; 1 a step is false, or the proof shows less than was asked;
2 a malformed proof or command line; 3 a limit was reached.
)";

int fail(Fault fault, const std::string& text) {
  std::fprintf(stderr, "bullpen-check: %s\n", text.c_str());
  return static_cast<int>(fault);
}

int print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return 0;
  return fail(Fault::false_step, "cannot write to standard output");
}

int check_file(const std::string& path, Cost total, int threads, std::int64_t megabytes) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file) return fail(Fault::malformed, "cannot open " + path + ": " + std::strerror(errno));
  int status = Z_OK;  // kept here, since some versions of zlib forget it at the next read
  const auto next_byte = [&] {
    const int byte = gzgetc(file.get());
    if (status == Z_OK) gzerror(file.get(), &status);
    return byte >= 0 || status == Z_OK ? byte : -2;
  };
  try {
    Reader reader(next_byte, megabytes << 20);
    const Proof proof = read_proof(reader);
    check_bounds(proof, threads);
    const int printed = print(statement(proof));
    if (proof.bound >= total) return printed;
    return fail(Fault::false_step, path + " is correct, but does not show that " +
                                       (total == kInfinite ? "there is no strategy"
                                                           : "no total is below " + std::to_string(total)));
  } catch (const Rejection& rejection) {
    return fail(rejection.fault, path + ", " + rejection.what());
  } catch (const std::exception& error) {
    return fail(Fault::too_large, path + " could not be checked (" + error.what() + "); try fewer --threads");
  }
}

int run(std::vector<std::string> words) {
  const Cost cores = std::clamp<Cost>(std::thread::hardware_concurrency(), 1, 1024);
  struct Number {
    Cost value, least, most;
    bool given = false;
  };
  std::map<std::string, Number> numbers = {
      {"--total", {0, 0, kInfinite - 1}}, {"--threads", {cores, 1, 1024}}, {"--memory", {4096, 1, 1 << 30}}};
  std::vector<std::string> paths;
  bool infeasible = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string name = words[i].substr(0, words[i].find('='));
    if (name == "--help" || name == "-h") return print(kHelp);
    if (name == "--version") return print("bullpen-check, for proofs of versions 1 and 2\n");
    if (const auto option = numbers.find(name); option != numbers.end()) {
      const std::string text =
          name != words[i] ? words[i].substr(name.size() + 1) : (++i < words.size() ? words[i] : "");
      auto& [value, least, most, given] = option->second;
      if (given) return fail(Fault::malformed, name + " is given twice");
      given = true;
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
      if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
        return fail(Fault::malformed, name + " takes a whole number from " + std::to_string(least) + " to " +
                                          std::to_string(most));
      }
    } else if (words[i] == "--infeasible") {
      infeasible = true;
    } else if (name.starts_with("-")) {
      return fail(Fault::malformed, "there is no option " + words[i] + "; see --help");
    } else {
      paths.push_back(words[i]);
    }
  }
  if (paths.size() != 1) return fail(Fault::malformed, "name one proof file; see --help");
  return check_file(paths[0], infeasible ? kInfinite : numbers["--total"].value,
                    static_cast<int>(numbers["--threads"].value), numbers["--memory"].value);
}

}  // namespace
}  // namespace bullpen::checker

int main(int argc, char** argv) { return bullpen::checker::run({argv + 1, argv + argc}); }
