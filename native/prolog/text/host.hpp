// What text needs of the program that embeds the machine, which defines these functions.
#pragma once

#include "prolog/machine.hpp"

namespace ariane::prolog {

namespace unicode {

bool is_alpha(uint32_t code);
bool is_alnum(uint32_t code);
bool is_decimal(uint32_t code);
bool is_upper(uint32_t code);
bool is_lower(uint32_t code);
bool is_space(uint32_t code);
bool is_printable(uint32_t code);
// A character whose other case is several characters stays as it is.
uint32_t to_upper(uint32_t code);
uint32_t to_lower(uint32_t code);

}  // namespace unicode

// One of the services of ariane.prolog.syntax.services. It runs no query, so no term moves.
Word ask_host(Machine& m, const char* service, std::initializer_list<Word> args);
// Gives text to the file behind a stream. It leaves the heap alone, so a poll may call it.
void send_to_device(Machine& m, int64_t stream, std::string_view text, bool flushes);

}  // namespace ariane::prolog
