// glibc has these two calls, and leaves declaring them to libcap.
#pragma once

#include <linux/capability.h>

extern "C" {
int capget(__user_cap_header_struct* header, __user_cap_data_struct* sets);
int capset(__user_cap_header_struct* header, const __user_cap_data_struct* sets);
}
