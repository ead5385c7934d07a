# Bakes each model in $(ASSETS) into shadows/. The depfiles make a changed buffer or image rebuild just its model.
VOLGEN ?= volgen
ASSETS ?= assets
shadows = $(patsubst $(ASSETS)/%.$1,shadows/%.shadow.glb,$(filter-out %.shadow.$1,$(wildcard $(ASSETS)/*.$1)))
SHADOWS := $(call shadows,gltf) $(call shadows,glb)
BAKE = $(VOLGEN) build $< -o $@ --depfile $@.d

all: $(SHADOWS)

$(call shadows,gltf): shadows/%.shadow.glb: $(ASSETS)/%.gltf
	$(BAKE)

$(call shadows,glb): shadows/%.shadow.glb: $(ASSETS)/%.glb
	$(BAKE)

# A file that has gone is for volgen to complain of, if a model still needs it.
$(ASSETS)/%: ;

-include $(SHADOWS:=.d)
