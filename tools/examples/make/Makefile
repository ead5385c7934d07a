# Bakes each model in $(ASSETS) into shadows/. The depfiles make a changed buffer or image rebuild just its model.
VOLGEN ?= volgen
ASSETS ?= assets
SHADOWS := $(patsubst $(ASSETS)/%.gltf,shadows/%.shadow.glb,$(wildcard $(ASSETS)/*.gltf))

all: $(SHADOWS)

shadows/%.shadow.glb: $(ASSETS)/%.gltf
	$(VOLGEN) build $< -o $@ --depfile $@.d

# A buffer or image that has gone is for volgen to complain of, if its model still needs it.
$(ASSETS)/%: ;

-include $(SHADOWS:=.d)
