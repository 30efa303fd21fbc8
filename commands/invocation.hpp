#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands/command.hpp"

// A command written as words, as claims, sweeps and the headers of trees store it: its name, then --NAME
// VALUE, --NAME=VALUE and positional arguments. After "--" every word is positional.
namespace bullpen::commands {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
};

// Throws InputError, with the likeliest name, if `known` has no such command.
const Command& find_command(std::string_view name, const std::vector<Command>& known = all_commands());

// Removes the command's name, of one word or two, from the front of `words`. Without one, it is `compare`.
const Command& take_command(std::vector<std::string>& words,
                            const std::vector<Command>& known = all_commands());

// Adds a word that stands alone as the next positional argument. Throws InputError if there is none left.
void add_positional(const Command& command, const std::string& word, Arguments& arguments);

// Both throw InputError, as Command::check does.
Arguments read_arguments(const Command& command, std::span<const std::string> words);
Invocation read_invocation(std::vector<std::string> words);

}  // namespace bullpen::commands
