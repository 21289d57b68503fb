// The page's files, which the build embeds under their paths in the repository.
#ifndef REEVE_INSPECTOR_PAGE_H
#define REEVE_INSPECTOR_PAGE_H

#include "reeve.h"

extern const reeve_source page_files[];
extern const size_t page_file_count;

#endif
