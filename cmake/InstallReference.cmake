# Run by `cmake --install`, with `program` set. The manual page and the completion come from the program itself.
set(share "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share")
file(MAKE_DIRECTORY "${share}/man/man1" "${share}/bash-completion/completions")
execute_process(COMMAND "${program}" manual OUTPUT_FILE "${share}/man/man1/liga.1" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${program}" completion OUTPUT_FILE "${share}/bash-completion/completions/liga" COMMAND_ERROR_IS_FATAL ANY)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${share}/man/man1/liga.1" "${share}/bash-completion/completions/liga")

# So that the manual's links to these three still lead somewhere.
file(CREATE_LINK ../../liga "${share}/doc/liga/config" SYMBOLIC)
file(CREATE_LINK ../../liga/bots "${share}/doc/liga/bots" SYMBOLIC)
file(CREATE_LINK ../../liga/games "${share}/doc/liga/games" SYMBOLIC)

# The rest of the project is not installed, so a link to it becomes its text.
file(GLOB pages "${share}/doc/liga/*.md" "${share}/doc/liga/docs/*.md")
set(missing "src|include|tests|\\.ci|Containerfile|compose\\.yaml|config/(include|legacy|packages|projects)")
foreach(page IN LISTS pages)
  file(READ "${page}" text)
  string(REGEX REPLACE "\\[([^][]*)\\]\\((\\.\\./)?(${missing})[^)]*\\)" "\\1" text "${text}")
  file(WRITE "${page}" "${text}")
endforeach()
