// Frida's Java bridge asks a library named `libc.so` which Android this is.

#include <string.h>

int __system_property_get(const char* name, char* value) {
  static const char* const properties[][2] = {
      {"ro.build.version.sdk", "30"},
      {"ro.build.version.release", "11"},
      {"ro.build.version.codename", "REL"},
  };
  *value = '\0';
  for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
    if (strcmp(name, properties[i][0]) == 0) {
      strcpy(value, properties[i][1]);
    }
  }
  return strlen(value);
}
