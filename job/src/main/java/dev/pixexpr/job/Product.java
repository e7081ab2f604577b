package dev.pixexpr.job;

import dev.pixexpr.Engine;
import dev.pixexpr.Filter;
import dev.pixexpr.Outline;
import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import dev.pixexpr.media.Alpha;
import dev.pixexpr.media.Carry;
import dev.pixexpr.media.Header;
import dev.pixexpr.media.Metadata;
import dev.pixexpr.media.Origin;
import dev.pixexpr.media.Picture;
import dev.pixexpr.media.Ratio;
import dev.pixexpr.media.Refusal;
import dev.pixexpr.media.Timing;
import dev.pixexpr.resource.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The pictures of one file: which outputs of the filter they are made of, and what they carry over from the inputs. */
final class Product {
    private final OutputSpec spec;
    private final Outline.Output output;

    /** The one that the output starts from comes first. */
    private final List<Window> inputs;

    /** The input that gives the times. */
    private final Window lead;

    private final FileJob job;
    private final Header carried;
    private final Header header;
    private final Bands bands;

    Product(OutputSpec spec, FileJob job, Outline outline, List<Window> all, Engine engine, Resources resources)
            throws Refusal {
        this.spec = spec;
        this.job = job;
        output = outline.outputs().get(spec.frames());
        inputs = new ArrayList<>(all);
        inputs.addFirst(inputs.remove(output.origin()));
        // A still that is laid over a film takes its time from the film.
        lead = inputs.stream()
                .filter(input -> input.header().length() != 1)
                .findFirst()
                .orElse(inputs.getFirst());
        Header derived = Carry.header(
                inputs.stream().map(Window::header).toList(),
                output.type(),
                job.namesFormat(),
                job.range().first());
        boolean hasOwnAlpha = spec.alpha() != OutputSpec.CARRIED;
        carried = timed(derived.withPictures(
                derived.type(),
                hasOwnAlpha || job.dropsAlpha() ? Alpha.NONE : derived.alpha(),
                spec.bands().isEmpty() ? derived.extraBands() : 0,
                derived.metadata()));
        header = carried.withPictures(
                carried.type(),
                hasOwnAlpha ? Alpha.STRAIGHT : carried.alpha(),
                carried.extraBands() + spec.bands().size(),
                carried.metadata());
        for (int part : parts()) {
            Outline.Output plane = outline.outputs().get(part);
            FrameType wanted = Picture.grayType(output.type().plane(0));
            if (!plane.type().equals(wanted)) {
                throw new Refusal("`" + plane.name() + "` is " + plane.type() + ", but alpha or a band beside `"
                        + output.name() + "` must be " + wanted);
            }
        }
        bands = new Bands(job.spec(), spec.frames(), carried, all, engine, resources);
    }

    private List<Integer> parts() {
        return Stream.concat(Stream.of(spec.alpha()).filter(part -> part != OutputSpec.CARRIED), spec.bands().stream())
                .toList();
    }

    private Header timed(Header derived) {
        Header source = lead.header();
        FrameRange range = job.range();
        Origin origin = source.origin();
        Ratio rate = job.rate();
        return derived.withDisplay(
                        rate == null ? source.display() : source.display().steady(rate))
                .withOrigin(
                        origin == null
                                ? null
                                : origin.cut(
                                        range.first(), range.last() == FrameRange.OPEN ? Origin.END : range.last()))
                .withFrames(source.firstNumber() + range.first(), Header.UNKNOWN_LENGTH);
    }

    Header header() {
        return header;
    }

    Stream<Filter> bandFilters() {
        return bands.filters();
    }

    /** Puts the parts of a picture in the places of the filter's outputs. */
    void place(Picture picture, List<Frame> frames) {
        frames.set(spec.frames(), picture.frame());
        FrameType gray = Picture.grayType(header.type().plane(0));
        if (spec.alpha() != OutputSpec.CARRIED) {
            frames.set(spec.alpha(), Frame.wrap(gray, List.of(Objects.requireNonNull(picture.alpha()))));
        }
        for (int band = 0; band < spec.bands().size(); band++) {
            frames.set(
                    spec.bands().get(band),
                    Frame.wrap(gray, List.of(picture.bands().get(band))));
        }
    }

    /** Completes a picture whose parts the filter has computed. */
    Picture complete(long number, Picture picture) throws Refusal {
        bands.compute(number, picture);
        if (job.stats()) {
            picture.frame()
                    .properties()
                    .keySet()
                    .removeIf(name -> Statistics.isName(name)
                            && !output.changedProperties().contains(name));
        }
        boolean hasOwnAlpha = spec.alpha() != OutputSpec.CARRIED;
        Picture computed = new Picture(
                picture.frame(),
                hasOwnAlpha ? null : picture.alpha(),
                picture.bands().subList(0, carried.extraBands()),
                Metadata.NONE,
                null);
        Picture whole = Carry.picture(
                carried,
                computed,
                inputs.stream().map(input -> input.picture(number)).toList());
        Ratio rate = job.rate();
        return new Picture(
                whole.frame(),
                hasOwnAlpha ? picture.alpha() : whole.alpha(),
                spec.bands().isEmpty() ? whole.bands() : picture.bands(),
                whole.metadata(),
                rate == null ? lead.timing(number) : Timing.steady(number, rate));
    }
}
