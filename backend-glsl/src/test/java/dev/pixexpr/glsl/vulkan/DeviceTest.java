package dev.pixexpr.glsl.vulkan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.glsl.Harness;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VK10;

class DeviceTest {
    @Test
    void isSharedUntilItsLastOwnerCloses() {
        Device first;
        try (Cleanup owner = new Cleanup()) {
            first = Device.open(Harness.adapter(), owner);
            try (Cleanup other = new Cleanup()) {
                assertThat(Device.open(Harness.adapter(), other)).isSameAs(first);
            }
            assertThat(Device.open(Harness.adapter(), owner)).isSameAs(first);
        }
        try (Cleanup owner = new Cleanup()) {
            assertThat(Device.open(Harness.adapter(), owner)).isNotSameAs(first);
        }
    }

    @Test
    void isReplacedOnceItIsLost() {
        try (Cleanup owner = new Cleanup()) {
            Device lost = Device.open(Harness.adapter(), owner);
            assertThatExceptionOfType(BackendException.class)
                    .isThrownBy(() -> lost.check(VK10.VK_ERROR_DEVICE_LOST, "finish the program"))
                    .withMessageStartingWith("Vulkan cannot finish the program: the device was lost");
            assertThat(Device.open(Harness.adapter(), owner)).isNotSameAs(lost);
        }
    }

    /** This is what makes the layer's silence in the other tests mean something. */
    @Test
    void theValidationLayerIsHeard() {
        try (Cleanup owner = new Cleanup()) {
            Device device = Device.open(Harness.adapter(), owner);
            Storage word = Storage.create(device, owner, 4, Storage.HostAccess.NONE);
            Commands commands = new ShaderInterface(device, owner, 1, 1).createCommands(owner, List.of(word));
            commands.begin();
            commands.clear(word, 3);
        }
        assertThatExceptionOfType(BackendException.class)
                .isThrownBy(Validation::requireSilence)
                .withMessageContaining("vkCmdFillBuffer");
    }
}
