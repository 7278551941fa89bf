import type { Sky } from './seascape'

interface Site {
  title: string
  folder: string
  posts: { title: string; hoursAgo: number; html: string; sky?: Sky }[]
  /** How many full-length posts follow, off screen. With too few, Homing would take the short ones for excerpts. */
  older: number
}

const picture = '<img src="/picture.svg" alt="A small boat off a headland">'

const pilot = `
  <p>The harbour pilot boards two miles out, in any weather, and takes the wheel from there. The ship slows to eight
  knots, turns to make a lee, and lets down a rope ladder whose design has hardly changed in a century.</p>
  <figure>${picture}<figcaption>The pilot boat on her way out, a little after six.</figcaption></figure>
  <p>What the pilot brings aboard is <em>local</em> knowledge: where the sand has moved since the
  <a href="/survey">last survey</a>, how the ebb sets across the entrance, and which tug answers first.</p>
  <h2>Reading the water</h2>
  <p>A chart shows the channel as it was on the day it was sounded. The colour of the water shows it as it is this
  morning, to anyone who has looked at it on enough other mornings. That takes about seven years.</p>
  <p>By the time the lines are ashore the pilot is already down the gangway, and thinking about the next ship.</p>`

/** Made-up blogs for the screenshot. */
export const sites: Site[] = [
  {
    title: 'Harbour Log',
    folder: 'Sea',
    older: 5,
    posts: [{ title: 'Taking the pilot aboard', hoursAgo: 1.2, html: pilot, sky: 'dawn' }],
  },
  {
    title: 'Tide Tables',
    folder: 'Sea',
    older: 11,
    posts: [
      {
        title: 'Why the highest tide comes two days late',
        hoursAgo: 2.5,
        html: '<p>The moon is full on Tuesday, but the quay floods on Thursday. An ocean takes time to get moving.</p>',
      },
    ],
  },
  {
    title: 'Lighthouse Diary',
    folder: 'Sea',
    older: 2,
    posts: [
      {
        title: 'Last boat before dark',
        hoursAgo: 4.1,
        html: `<p>Stores for a fortnight, the post, and a new belt for the generator, all landed dry.</p>${picture}`,
        sky: 'dusk',
      },
    ],
  },
  {
    title: 'Small Programs',
    folder: 'Making',
    older: 7,
    posts: [
      {
        title: 'A calendar in forty lines',
        hoursAgo: 5.3,
        html: '<p>Most of a calendar is one question: on which day of the week does the month begin?</p>',
      },
    ],
  },
  { title: 'The Joiner’s Bench', folder: 'Making', older: 3, posts: [] },
  { title: 'Letter Spacing', folder: 'Making', older: 4, posts: [] },
  {
    title: 'Coast Path',
    folder: 'Outdoors',
    older: 6,
    posts: [
      {
        title: 'Across the estuary by ferry',
        hoursAgo: 7.4,
        html: `<p>Ring the bell, wait ten minutes, and save yourself eleven miles of road.</p>${picture}`,
        sky: 'noon',
      },
    ],
  },
  {
    title: 'Allotment Notes',
    folder: 'Outdoors',
    older: 2,
    posts: [
      {
        title: 'In praise of broad beans',
        hoursAgo: 9.2,
        html: '<p>Sown in November and forgotten until May, they ask less than anything else on the plot.</p>',
      },
    ],
  },
  { title: 'Night Sky', folder: 'Outdoors', older: 2, posts: [] },
]
