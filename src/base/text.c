#include "base/text.h"

#include <arnet/base.h>

/* The C library's decoder depends on the process's locale, which is the app's to set. */
bool text_is_valid(const void *text, size_t size) {
    static const uint32_t least[] = {1, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = text;
    for (size_t i = 0; i < size;) {
        uint8_t lead = bytes[i++];
        unsigned more = (unsigned)((lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0));
        if ((lead >= 0x80 && !more) || lead > 0xf4 || more > size - i)
            return false;
        uint32_t point = more ? lead & 0x3fU >> more : lead;
        for (unsigned k = 0; k < more; k++, i++) {
            if ((bytes[i] & 0xc0) != 0x80)
                return false;
            point = point << 6 | (bytes[i] & 0x3fU);
        }
        if (point < least[more] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
            return false;
    }
    return true;
}

int32_t text_copy(char *place, const char *text, uint32_t most) {
    if (!text)
        text = "";
    size_t size = strlen(text);
    if (size > most)
        return ARNET_ERROR_TOO_LARGE;
    if (!text_is_valid(text, size))
        return ARNET_ERROR_INVALID_ARGUMENT;
    memmove(place, text, size + 1);
    return ARNET_OK;
}

void read_text(reader *in, char *place, uint32_t most) {
    reader text = read_counted(in, most);
    uint32_t size = reader_left(&text);
    if (!text_is_valid(text.at, size)) {
        reader_fail(in);
        size = 0;
    }
    memcpy(place, text.at, size);
    place[size] = '\0';
}
