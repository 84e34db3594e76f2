# The command, the chat, the proxy and the benchmark. None of them can see src/.

COMMAND_NEEDS = $(LIBRARY_NEEDS) jansson
COMMAND_OBJECTS := $(call objects,$(wildcard examples/peer/*.c))
$(BUILD)/arnet $(COMMAND_OBJECTS): MODULES = $(LIBRARY_MODULES) jansson
$(COMMAND_OBJECTS): | command-needs
$(BUILD)/arnet: $(COMMAND_OBJECTS) $(STATIC_LIBRARY)
	$(link)

$(BUILD)/chat: MODULES = $(LIBRARY_MODULES)
$(BUILD)/chat: $(call objects,examples/chat/chat.c) $(STATIC_LIBRARY)
	$(link)

# It stands alone, and sets its own dialect.
$(call objects,test/rigs/badlink.c): LANGUAGE =
$(call objects,test/rigs/badlink.c): WARNINGS = -Wall -Wextra
$(call objects,test/rigs/badlink.c): MODULES =
$(BUILD)/badlink: $(call objects,test/rigs/badlink.c)
	$(link)

BENCH_NEEDS = $(COMMAND_NEEDS) libenet
BENCH_OBJECTS := $(call objects,$(wildcard bench/*.c))
$(BUILD)/arnet-bench $(BENCH_OBJECTS): MODULES = $(LIBRARY_MODULES) jansson libenet
$(BENCH_OBJECTS): | bench-needs
$(BUILD)/arnet-bench: $(BENCH_OBJECTS) $(STATIC_LIBRARY)
	$(link)

.PHONY: command-needs bench-needs
command-needs:
	$(Q)mk/require $(COMMAND_NEEDS)
bench-needs:
	$(Q)mk/require $(BENCH_NEEDS)
