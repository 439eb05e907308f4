// In place of ICU's private header, which Debian does not ship: the names of its data's parts.
#pragma once

#include <unicode/udata.h>

#define ICU_DATA_PART(part) U_ICUDATA_NAME "-" #part
#define U_ICUDATA_CURR ICU_DATA_PART(curr)
#define U_ICUDATA_LANG ICU_DATA_PART(lang)
#define U_ICUDATA_REGION ICU_DATA_PART(region)
#define U_ICUDATA_ZONE ICU_DATA_PART(zone)
